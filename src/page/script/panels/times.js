// A speed player's times: a strip of figures under the board, and the tables that it opens.

/** @import { Table, TimeCaptions } from "../protocol.js" */
import { button, dialog, html, part } from "../dom.js";

export function listenToTimes() {
  for (const id of ["times-strip", "open-times"]) {
    button(id).onclick = () => {
      dialog("menu").close();
      dialog("times").showModal();
    };
  }
  // Space and Enter then belong to the board again.
  dialog("times").addEventListener("close", () => part("stage").focus({ preventScroll: true }));
}

/** @param {TimeCaptions | null} times */
export function showTimes(times) {
  button("open-times").hidden = times === null;
  if (times === null) return;
  const { summary, list } = times;
  fillTable("time-summary", summary);
  fillTable("time-list", list);
  const [[, , best], ...averages] = summary.rows;
  const figures = [[summary.headings[2], best], ...averages.slice(0, 2)].map(([name, time]) => {
    const figure = html("span", "");
    figure.append(html("small", name), html("span", time));
    return figure;
  });
  button("times-strip").replaceChildren(...figures);
}

/**
 * @param {string} id
 * @param {Table} table
 */
function fillTable(id, { headings, rows }) {
  const [head, body] = [html("thead", ""), html("tbody", "")];
  head.insertRow().append(...headings.map((heading) => html("th", heading)));
  for (const [name, ...cells] of rows)
    body.insertRow().append(html("th", name), ...cells.map((cell) => html("td", cell)));
  part(id).replaceChildren(head, body);
}
