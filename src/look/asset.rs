//! The files that a puzzle file names. It may be a stranger's, so it can reach only its own folder,
//! and only what is a picture or a sound is ever embedded.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::clean;
use crate::caps::{self, Cap};
use crate::error::{Error, Result};
use crate::host::files;
use crate::words::quoted;

/// Where a puzzle file lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Folder {
    /// It came as text.
    Nowhere,
    Disk(PathBuf),
    /// These files are at hand, by their paths. The text is this folder's own, and ends in any slash.
    Memory(Arc<BTreeMap<String, Vec<u8>>>, String),
}

impl Folder {
    /// Checks, by its spelling alone, that `name` stays within a folder.
    pub(crate) fn check(name: &str) -> Result<()> {
        let stays = |part: Component| matches!(part, Component::Normal(_) | Component::CurDir);
        if name.contains("://") {
            return Err(Error::new(format!("{} is an address, not a file", quoted(name))).fix(
                "a game works offline, so save the file beside the puzzle file and name that",
            ));
        }
        let is_within =
            Path::new(&with_slashes(name)).components().all(stays) && !name.contains(':');
        if is_within { Ok(()) } else { Err(outside(name)) }
    }

    /// Where the file `name` lies on a disk, once any links are followed.
    pub(crate) fn path(&self, name: &str) -> Result<PathBuf> {
        Self::check(name)?;
        let Self::Disk(folder) = self else {
            return Err(Error::new(format!("there is no folder to find {} in", quoted(name)))
                .fix("save the puzzle as a file, with that one beside it"));
        };
        let real = |path: PathBuf| {
            path.canonicalize().map_err(|error| files::unreadable(&quoted(name), &error))
        };
        let path = real(folder.join(with_slashes(name)))?;
        if !path.starts_with(real(folder.join("."))?) {
            Err(outside(name))
        } else if !path.is_file() {
            Err(Error::new(format!("{} is not a file", quoted(name))).fix("name one"))
        } else {
            Ok(path)
        }
    }

    /// The folder of the file `name`.
    pub(crate) fn of(&self, name: &str) -> Result<Self> {
        Ok(match self {
            Self::Memory(files, own) => {
                let before_name = name.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
                Self::Memory(files.clone(), format!("{own}{}", &name[..before_name]))
            }
            _ => Self::Disk(self.path(name)?.with_file_name("")),
        })
    }

    /// The text of the file `name`. One in memory is UTF-8 already.
    pub(crate) fn text(&self, name: &str) -> Result<String> {
        match self {
            Self::Memory(..) => files::text(self.read(name, caps::FILE)?),
            _ => files::read_file(&self.path(name)?),
        }
    }

    /// The bytes of the file `name`, if they are within `cap`.
    pub(crate) fn read(&self, name: &str, cap: Cap) -> Result<Vec<u8>> {
        let bytes = match self {
            Self::Memory(files, own) => {
                let path = with_slashes(&format!("{own}{name}"));
                let respelled = || files.iter().find(|(other, _)| with_slashes(other) == path);
                let file = files.get_key_value(&format!("{own}{name}")).or_else(respelled);
                file.map(|(_, bytes)| bytes.clone()).ok_or_else(|| {
                    Error::new(format!("there is no file {}", quoted(name)))
                        .fix("drop it onto the studio, or remove its name")
                })
            }
            _ => files::read_bytes(&self.path(name)?)
                .map_err(|error| files::unreadable(&quoted(name), &error)),
        }?;
        cap.admit(bytes.len() as u64).map_err(|error| error.context(quoted(name)))?;
        Ok(bytes)
    }
}

fn outside(name: &str) -> Error {
    Error::new(format!("{} is outside the puzzle file's folder", quoted(name)))
        .fix("copy it into that folder or one below, and name it from there")
}

/// What an asset must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    /// A picture that is shown whole.
    Picture,
    /// A picture that is cropped to fill a board.
    Image,
    Sound,
}

/// A picture or a sound. It is read when first needed, so that solving a puzzle needs none of them.
#[derive(Clone, Debug)]
pub struct Asset {
    folder: Folder,
    name: String,
    pub(crate) medium: Medium,
    address: Arc<OnceLock<String>>,
}

impl Asset {
    pub(crate) fn new(folder: &Folder, name: &str, medium: Medium) -> Result<Self> {
        Folder::check(name)?;
        Ok(Self { folder: folder.clone(), name: name.to_owned(), medium, address: Arc::default() })
    }

    /// A picture to cut over the tokens, from the bytes of an SVG, JPEG, PNG, GIF, WebP or AVIF file
    /// that messages call `name`. It keeps no metadata but its orientation and its colour profile.
    pub fn image(bytes: &[u8], name: &str) -> Result<Self> {
        let picture = clean::picture(bytes).map_err(|flaw| flaw.in_file(name))?;
        let address = Arc::new(picture.address().into());
        Ok(Self { folder: Folder::Nowhere, name: name.to_owned(), medium: Medium::Image, address })
    }

    /// The same, from the file at `path`.
    pub fn load_image(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let bytes = files::read_bytes(path).map_err(|error| files::unreadable(&name, &error))?;
        Self::image(&bytes, &name)
    }

    /// Its name in the puzzle file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it lies, if that is on a disk.
    pub fn path(&self) -> Option<PathBuf> {
        self.folder.path(&self.name).ok()
    }

    /// Its name from `top`, which may lie above its own puzzle file's folder.
    pub(crate) fn name_from(&self, top: &Path) -> String {
        let Folder::Disk(own) = &self.folder else { return self.name.clone() };
        let below = top.join(".").canonicalize().ok().and_then(|top| own.strip_prefix(top).ok());
        let folders = below.into_iter().flatten().map(|folder| format!("{}/", folder.display()));
        String::from_iter(folders) + &self.name
    }

    /// Its bytes as they are embedded, if it can be used.
    pub(crate) fn base64(&self) -> Option<&str> {
        Some(self.address().ok()?.split_once(',')?.1)
    }

    /// The bytes that it adds to a page.
    pub fn size(&self) -> Result<u64> {
        Ok(self.address()?.len() as u64)
    }

    /// What names it in a document, where it is defined once however often it is shown.
    pub(crate) fn id(&self) -> Result<String> {
        Ok(format!(
            "{:?}-{:x}",
            self.medium,
            xxhash_rust::xxh3::xxh3_64(self.address()?.as_bytes())
        ))
    }

    /// The asset as a `data:` address, without its metadata.
    pub(crate) fn address(&self) -> Result<&str> {
        if let Some(address) = self.address.get() {
            return Ok(address);
        }
        let cleaned = match self.medium {
            Medium::Picture | Medium::Image => {
                clean::picture(&self.folder.read(&self.name, caps::PICTURE)?)
            }
            Medium::Sound => clean::sound(&self.folder.read(&self.name, caps::SOUND)?),
        };
        let cleaned = cleaned.map_err(|flaw| flaw.in_file(&quoted(&self.name)))?;
        Ok(self.address.get_or_init(|| cleaned.address()))
    }
}

impl PartialEq for Asset {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, self.medium, &self.folder) == (&other.name, other.medium, &other.folder)
    }
}

/// A puzzle file may part folders by `/` or `\`, on any platform.
fn with_slashes(name: &str) -> String {
    name.replace('\\', "/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn either_slash_parts_folders_in_memory_as_on_a_disk() {
        let spellings = ["more/art/head.gif", r"more\art\head.gif", r"more/art\head.gif"];
        for stored in spellings {
            let files = BTreeMap::from([(stored.to_owned(), b"head".to_vec())]);
            let top = Folder::Memory(Arc::new(files), String::new());
            for name in spellings {
                assert_eq!(top.read(name, caps::FILE).unwrap(), b"head");
            }
            let of_level = top.of(r"more\level.toml").unwrap();
            assert_eq!(of_level.read("art/head.gif", caps::FILE).unwrap(), b"head");
        }
    }
}
