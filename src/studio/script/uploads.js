// Reads the files that an author chooses or drops.

/** @import { Upload } from "./protocol.js" */
import { find } from "../../page/script/dom.js";
import { toBase64 } from "./links.js";
import { notify } from "./workspace.js";

/** The engine refuses less, but no more than this is read. */
const MOST_FILE_BYTES = 32 << 20;

/** Files with these endings are a puzzle's assets, and any other may be a puzzle. */
const ASSET_NAME = /\.(svg|png|jpe?g|gif|webp|avif|mp3|ogg|oga|opus|m4a|flac|wav)$/i;

/**
 * The files that the author chooses. If that is none, they never come.
 * @param {string} kinds
 * @param {boolean} areSeveral
 * @returns {Promise<Upload[]>}
 */
export function chooseFiles(kinds, areSeveral) {
  const chooser = Object.assign(find("#chooser", HTMLInputElement), {
    accept: kinds,
    multiple: areSeveral,
    value: "",
  });
  chooser.click();
  return new Promise((resolve) => {
    chooser.onchange = async () => {
      const files = await readFiles([...(chooser.files ?? [])]);
      if (files.length > 0) resolve(files);
    };
  });
}

/**
 * Each of `files` that can be read. Text is made UTF-8.
 * @param {File[]} files
 */
export async function readFiles(files) {
  /** @type {Upload[]} */
  const read = [];
  for (const file of files) {
    const isAsset = ASSET_NAME.test(file.name) || /^(image|audio)/.test(file.type);
    const content = file.size <= MOST_FILE_BYTES && (await contentOf(file, isAsset));
    if (content) read.push({ name: file.name, bytes: toBase64(content), isAsset });
    else
      notify(
        `${file.name} cannot be read. A file has at most ${MOST_FILE_BYTES >> 20} MB, and text is UTF-8 or UTF-16.`,
      );
  }
  return read;
}

/**
 * @param {File} file
 * @param {boolean} isAsset
 * @returns {Promise<Uint8Array | null>}
 */
function contentOf(file, isAsset) {
  const reader = new FileReader();
  if (isAsset) reader.readAsArrayBuffer(file);
  else reader.readAsText(file);
  return new Promise((resolve) => {
    reader.onloadend = () => {
      const { result } = reader;
      if (typeof result !== "string") resolve(result && new Uint8Array(result));
      else
        resolve(
          result.includes("\ufffd") || result.includes("\0")
            ? null
            : new TextEncoder().encode(result),
        );
    };
  });
}
