// Shows code, coloured. One pattern serves the little Rust and TypeScript that the page shows.

import type { Listing } from "./contract.js";
import { element } from "./dom.js";

const KEYWORDS =
  "as|const|continue|delete|else|export|fn|for|function|if|in|let|match|move|mut|null|of|private|pub|return|self|super|this";
const TOKENS = new RegExp(
  [
    String.raw`(?<comment>//.*|/\*\*.*)`,
    String.raw`(?<text>"[^"]*")`,
    String.raw`\b(?<keyword>${KEYWORDS})\b`,
    String.raw`\b(?<number>\d[\d_]*(\.\d+)?(e\d+)?|[A-Z][A-Z_]+)\b`,
    String.raw`\b(?<type>[A-Z]\w*|f32|f64|u32|usize)\b`,
    String.raw`\b(?<call>\w+)(?=\()`,
  ].join("|"),
  "g",
);

function coloured(line: string): HTMLElement {
  const text = line.trimStart();
  const row = element("span", { className: "line" });
  row.style.setProperty("--indent", String(Math.min(line.length - text.length, 12)));
  // A long chain of calls may wrap before any dot.
  const plain = (part: string) => {
    for (const piece of part.split(/(?=\.)/))
      row.append(...(piece.startsWith(".") ? [element("wbr")] : []), piece);
  };
  let done = 0;
  for (const token of text.matchAll(TOKENS)) {
    const kind = Object.keys(token.groups ?? {}).find((name) => token.groups?.[name]) ?? "";
    plain(text.slice(done, token.index));
    row.append(element("span", { className: kind }, token[0]));
    done = token.index + token[0].length;
  }
  plain(text.slice(done));
  return row;
}

export function figureOf({ path, code }: Listing): HTMLElement {
  const language = element("b", {}, path.endsWith(".rs") ? "Rust" : "TypeScript");
  const lines = element("code", {}, ...code.split("\n").map(coloured));
  return element("figure", {}, element("figcaption", {}, language, path), lines);
}
