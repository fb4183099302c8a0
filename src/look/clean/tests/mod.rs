mod samples;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use samples::*;

use super::{Cleaned, Flaw, picture, sound};

type Cleaner = fn(&[u8]) -> Result<Cleaned, Flaw>;

fn holds(bytes: &[u8], wanted: &[u8]) -> bool {
    bytes.windows(wanted.len()).any(|window| window == wanted)
}

/// A file of each kind, with its media type.
fn files() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("image/jpeg", jpeg()),
        ("image/png", png()),
        ("image/webp", webp()),
        ("image/gif", gif()),
        ("image/avif", avif(0)),
        ("image/avif", avif(70_000)),
        ("audio/mpeg", mp3()),
        ("audio/flac", flac(b"")),
        ("audio/flac", flac(b"TAGSECRET")),
        ("audio/ogg", ogg(&[b"\x01vorbis", b"\x03vorbisSECRET", b"\x05vorbis"])),
        ("audio/ogg", ogg(&[b"OpusHead", b"OpusTagsSECRET"])),
        ("audio/ogg", ogg(&[b"\x7fFLAC\x01\0\0\x02fLaC", b"\x04SECRET", b"\x86SECRET"])),
        ("audio/wav", wav(1, 8)),
        ("audio/mp4", m4a(b"M4A ", b"mp4a")),
        ("audio/mp4", m4a(b"mp42", b"mp4a")),
        ("audio/mp4", m4a(b"isom", b"Opus")),
        ("audio/mp4", fragmented_m4a(&[b"soun"])),
    ]
}

fn cleaner(media_type: &str) -> Cleaner {
    if media_type.starts_with("image") { picture } else { sound }
}

fn svg(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg">{content}</svg>"#)
}

fn cleaned_svg(text: &str) -> String {
    String::from_utf8(picture(text.as_bytes()).unwrap().bytes).unwrap()
}

#[test]
fn every_kind_of_file_keeps_its_media_and_tells_nothing_else() {
    for (media_type, file) in files() {
        for trailer in [b"", SECRET] {
            let clean = cleaner(media_type);
            let cleaned = clean(&[&file, trailer].concat()).expect(media_type);
            assert_eq!(cleaned.media_type, media_type);
            assert!(holds(&cleaned.bytes, MEDIA) && !holds(&cleaned.bytes, SECRET), "{cleaned:?}");
            // The studio cleans again what the command has cleaned for it.
            assert_eq!(clean(&cleaned.bytes), Ok(cleaned));
        }
    }
}

#[test]
fn a_photo_keeps_its_orientation() {
    for file in [jpeg(), png(), webp()] {
        assert!(holds(&picture(&file).unwrap().bytes, b"\x01\x12\0\x03\0\0\0\x01\0\x06"));
    }
    assert!(holds(&picture(&avif(0)).unwrap().bytes, b"irot\x01"));
}

#[test]
fn every_scan_and_frame_is_kept() {
    assert!(holds(&picture(&jpeg()).unwrap().bytes, b"scanfirst\xff\0\xff\xd0\xff\xda"));
    assert_eq!(sound(&mp3()).unwrap().bytes, mp3_frame().repeat(4));
    assert!(sound(&flac(b"APETAGEX")).unwrap().bytes.ends_with(&FLAC_FRAME.repeat(2)));
}

#[test]
fn a_frame_that_is_cut_short_does_not_take_in_the_tag_after_it() {
    let file = [&mp3_frame(), &mp3_frame()[..50], b"TAGSECRET", &[0; 119]].concat();
    assert_eq!(sound(&file).unwrap().bytes, mp3_frame());
}

#[test]
fn a_file_that_is_cut_short_or_damaged_is_refused() {
    let opus = ogg(&[b"OpusHead", b"OpusTags"]);
    for lost in [3, 12] {
        for file in [jpeg(), png(), webp(), gif(), avif(0)] {
            assert_eq!(picture(&file[..file.len() - lost]), Err(Flaw::Damaged), "{file:?}");
        }
        for file in [&opus, &m4a(b"M4A ", b"mp4a")] {
            assert_eq!(sound(&file[..file.len() - lost]), Err(Flaw::Damaged), "{file:?}");
        }
    }
    let after_a_bad_frame = [b"\xff\xf8 bad", &FLAC_FRAME.repeat(10_000)[..]].concat();
    assert_eq!(sound(&flac(&after_a_bad_frame)), Err(Flaw::Damaged));
}

#[test]
fn a_sound_that_would_be_silent_or_cannot_be_cleaned_is_refused() {
    for (file, cause) in [
        (m4a(b"M4A ", b"alac"), "ALAC"),
        (m4a(b"mp42", b"ac-3"), "not AAC"),
        (wav(2, 4), "ADPCM"),
        (wav(0x11, 4), "ADPCM"),
        (wav(3, 64), "not PCM"),
        (ogg(&[b"Speex   ", SECRET]), "not Vorbis"),
        (fragmented_m4a(&[b"soun", b"vide"]), "fragments of a video"),
        (fragmented_m4a(&[b"vide"]), "not a sound"),
        (mp3()[..30].into(), "not a sound"),
    ] {
        let message = sound(&file).unwrap_err().in_file("it").to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_drawing_keeps_only_what_is_drawn() {
    let drawing = r##"<?xml version="1.0"?><!-- SECRET --><?editor SECRET?>
        <!DOCTYPE svg [<!ENTITY ns_svg "http://www.w3.org/2000/svg"><!ENTITY owner "SECRET">]>
        <s:svg xmlns:s="&ns_svg;" xmlns:e="urn:SECRET" xmlns:l="http://www.w3.org/1999/xlink"
            e:docname="SECRET" content="SECRET" viewBox="0 0 1 1">
          <s:title>SECRET</s:title><s:desc>SECRET</s:desc><s:metadata>SECRET</s:metadata>
          <e:view><s:g id="SECRET"/></e:view><s:script>SECRET</s:script>
          <s:style>/* SECRET */@import 'SECRET';a>b{fill:URL( "#c" );content:'/*';src:url(SECRET)}</s:style>
          <s:g data-name="SECRET" e:id="SECRET" fill="url(#c)">SECRET<s:use l:href="#d"/></s:g>
          <s:image l:href="file:///home/SECRET.png" xml:base="SECRET"/>
          <s:text xml:space="preserve">1 &lt; <s:tspan>2</s:tspan></s:text>
          <s:foreignObject><p xmlns="http://www.w3.org/1999/xhtml" title="SECRET">Hi</p></s:foreignObject>
        </s:svg>"##;
    let expected = [
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">"#,
        r"<style>@import url();a&gt;b{fill:url(#c);content:'/*';src:url()}</style>",
        r##"<g fill="url(#c)"><use href="#d"></use></g><image href=""></image>"##,
        r#"<text xml:space="preserve">1 &lt; <tspan>2</tspan></text>"#,
        r#"<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">Hi</p></foreignObject></svg>"#,
    ];
    assert_eq!(cleaned_svg(drawing), expected.concat());
}

#[test]
fn pictures_inside_a_drawing_are_cleaned_too() {
    let around = |photo: Cleaned| {
        let inner = svg(&format!(r#"<image href="{}"></image>"#, photo.address()));
        let inner = Cleaned { media_type: "image/svg+xml", bytes: inner.into() }.address();
        let font = "data:font/woff2;base64,d09GMg==";
        svg(&format!("<style>a{{mask:url({inner});src:url({font})}}</style>"))
    };
    let photo = Cleaned { media_type: "image/png", bytes: jpeg() };
    assert_eq!(cleaned_svg(&around(photo)), around(picture(&jpeg()).unwrap()));
}

#[test]
fn a_drawing_that_would_not_show_or_cannot_be_cleaned_is_refused() {
    let with_entity = |value: &str, uses: usize| {
        format!("<!DOCTYPE svg [<!ENTITY a '{value}'>]>{}", svg(&"&a;".repeat(uses)))
    };
    for (drawing, cause) in [
        ("<svg/>".to_owned(), "no namespace"),
        ("<html><svg/></html>".to_owned(), "not an image"),
        (svg("<g>"), "not well-formed"),
        (svg("<image href='data:application/pdf,SECRET'/>"), "no picture or font"),
        (svg("<set attributeName='href' to='data:,SECRET'/>"), "an animation"),
        (svg(&["<g>", "</g>"].map(|tag| tag.repeat(10_000)).concat()), "too many elements"),
        (with_entity(&"a".repeat(1000), 1000), "entities"),
        (with_entity("&a;", 1), "entities"),
    ] {
        let message = picture(drawing.as_bytes()).unwrap_err().in_file("it").to_string();
        assert!(message.contains(cause), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_comes_out_no_larger(
        file: Index,
        changes in prop::collection::vec(any::<(Index, u8)>(), 1..4),
    ) {
        let mut files = files();
        let (media_type, mut file) = files.swap_remove(file.index(files.len()));
        for (place, byte) in changes {
            *place.get_mut(&mut file) = byte;
        }
        // A GIF gains a block for each frame, and its palette is padded.
        let most = file.len() + 1024;
        prop_assert!(cleaner(media_type)(&file).ok().is_none_or(|cleaned| cleaned.bytes.len() <= most));
    }
}
