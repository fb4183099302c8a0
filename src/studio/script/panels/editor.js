// The file's text, with each mistake marked where it is.

/** @import { Overview } from "../protocol.js" */
/** @import { Workspace } from "../workspace.js" */
import { find, html, part } from "../../../page/script/dom.js";
import { sentence } from "../oracle.js";

/** @param {Workspace} workspace */
export function startEditor(workspace) {
  const field = find("#text", HTMLTextAreaElement);
  field.oninput = () => workspace.change({ ...workspace.draft, text: field.value }, "text");
  const follow = () => part("marks").scrollTo(field.scrollLeft, field.scrollTop);
  field.onscroll = follow;
  workspace.listeners.push(() => {
    const { draft, overview } = workspace;
    if (field.value !== draft.text) replaceChanged(field, draft.text);
    part("marks").replaceChildren(...marked(draft.text, overview.mistakes));
    follow();
    const items = overview.mistakes.map((mistake) => mistakeItem(mistake, field));
    part("mistakes").replaceChildren(
      ...items,
      ...overview.warnings.map((text) => html("li", sentence(text))),
    );
  });
}

/**
 * Replaces only what differs, so that the caret and the scroll stay near it.
 * @param {HTMLTextAreaElement} field
 * @param {string} text
 */
function replaceChanged(field, text) {
  const [old, shared] = [field.value, Math.min(field.value.length, text.length)];
  let [head, tail] = [0, 0];
  while (head < shared && old[head] === text[head]) head++;
  while (head + tail < shared && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  field.setRangeText(text.slice(head, text.length - tail), head, old.length - tail, "preserve");
}

/**
 * @param {string} text
 * @param {Overview["mistakes"]} mistakes
 */
function marked(text, mistakes) {
  const spans = mistakes.flatMap(({ span }) => (span ? [span] : [])).sort((a, b) => a[0] - b[0]);
  let done = 0;
  const pieces = spans.flatMap(([start, end]) => {
    const [before, from] = [done, Math.max(start, done)];
    done = Math.max(end, start + 1, done);
    return [text.slice(before, from), html("mark", text.slice(from, done))];
  });
  return [...pieces, `${text.slice(done)}\n`];
}

/**
 * @param {Overview["mistakes"][number]} mistake
 * @param {HTMLTextAreaElement} field
 */
function mistakeItem({ cause, fix, span }, field) {
  const line = span && field.value.slice(0, span[0]).split("\n").length;
  const [item, control] = [
    html("li", ""),
    html("button", line ? `Line ${line}: ${cause}` : sentence(cause)),
  ];
  if (fix) control.append(html("small", sentence(fix)));
  control.onclick = () => {
    if (span) field.setSelectionRange(...span);
    field.focus();
    if (line) field.scrollTop = (line - 3) * Number.parseFloat(getComputedStyle(field).lineHeight);
  };
  item.append(control);
  return item;
}
