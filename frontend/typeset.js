// Typesets the website's formulas, so that a page needs no script for them.
// Reads a JSON list of [tex, display], and writes one of { html } or { error }.

import { readFile } from "node:fs/promises";
import { json } from "node:stream/consumers";
import katex from "katex";

const SHORT = 9; // symbols
const BETWEEN_CLAUSES = /\\qquad|(?<=,\s*)\\quad|\\quad(?=\s*\\text)/;
const css = await readFile(new URL("node_modules/katex/dist/katex.css", import.meta.url), "utf8");
const styled = new Set(css.match(/(?<=\.)[a-z][\w-]*/gi));

// KaTeX's commonest attributes, and the classes that article.css has for them.
const COMMON = {
  "class=mspace style=margin-right:.1667em": "k1",
  "class=mspace style=margin-right:.2222em": "k2",
  "class=mspace style=margin-right:.2778em": "k3",
  "class=pstrut style=height:2.7em": "k4",
  "class=pstrut style=height:3em": "k5",
  "class=strut style=height:1em;vertical-align:-.25em": "k6",
  'class="sizing reset-size6 size3"': "k7",
};

/** A problem set has 500 formulas. This takes a quarter off their size, and changes no pixel. */
function compact(html) {
  return html
    .replace(/<annotation.*<\/annotation>|<\/?semantics>| xmlns="[^"]*MathML"/gs, "")
    .replace(/ class="([^"]*)"/g, (_, names) => {
      const kept = names.split(" ").filter((name) => styled.has(name));
      return kept.length > 1 ? ` class="${kept.join(" ")}"` : kept.length ? ` class=${kept}` : "";
    })
    .replace(/ style="([^" ]*);"/g, (_, style) => ` style=${style.replace(/\b0\./g, ".")}`)
    .replace(/<span ([^>]*)>/g, (tag, all) =>
      all in COMMON ? `<span class=${COMMON[all]}>` : tag,
    );
}

/** A short formula is not broken across lines. */
function keepWhole(html) {
  const symbols = html.match(/<\/m[ino]>/g) ?? [];
  const short = symbols.length <= SHORT && html.split("class=base").length > 2;
  return short ? html.replace("class=katex>", 'class="katex whole">') : html;
}

const render = (tex, displayMode) =>
  keepWhole(compact(katex.renderToString(tex, { displayMode, strict: "ignore" })));

/** Statements that stand side by side are set one by one, so that a narrow page can stack them. */
function display(tex) {
  try {
    const clauses = tex.split(BETWEEN_CLAUSES).map((clause) => render(clause, true));
    return clauses.join("").replaceAll("</span><span class=katex-display>", "");
  } catch {
    return render(tex, true); // a gap within braces or an environment
  }
}

function typeset([tex, displayMode]) {
  try {
    return { html: displayMode ? display(tex) : render(tex, false) };
  } catch (error) {
    return { error: error.rawMessage ?? error.message };
  }
}

process.stdout.write(JSON.stringify((await json(process.stdin)).map(typeset)));
