import { PROBLEMS, type ProblemCode } from './problems.js';

/** A page in both forms: HTML for a browser, and text for curl. */
export interface ProblemPage {
  html: Buffer;
  text: Buffer;
}

const STYLE = `
  :root { color-scheme: light dark }
  body { max-width: 42rem; margin: 0 auto; padding: 0 1rem 1rem; font: 1rem/1.5 system-ui, sans-serif }
  dd { margin: 0 0 1rem }`;

const CODES = Object.keys(PROBLEMS) as ProblemCode[];

/** What each problem's `type` leads to, by its code. */
export const PROBLEM_PAGES = new Map<string, ProblemPage>(CODES.map((code) => [code, pageOf(code)]));

export const PROBLEM_INDEX = indexOf(CODES.toSorted((a, b) => PROBLEMS[a].status - PROBLEMS[b].status));

function pageOf(code: ProblemCode): ProblemPage {
  const { title, status, explanation } = PROBLEMS[code];
  return {
    text: Buffer.from(`${title} (status ${status}, code ${code})\n\n${explanation}\n`),
    html: html(
      title,
      `<p>Status ${status}, code <code>${code}</code></p>
<p>${escaped(explanation)}</p>
<p><a href="./">All errors</a> · <a href="../docs/">The API</a></p>`,
    ),
  };
}

function indexOf(codes: ProblemCode[]): ProblemPage {
  const lines = codes.map((code) => `${PROBLEMS[code].status} ${code}: ${PROBLEMS[code].explanation}\n`);
  const entries = codes.map((code) => {
    const { status, explanation } = PROBLEMS[code];
    return `<dt>${status} <a href="${code}"><code>${code}</code></a></dt><dd>${escaped(explanation)}</dd>`;
  });
  return {
    text: Buffer.from(lines.join('')),
    html: html(
      'Errors',
      `<p>Every error that <a href="../docs/">the API</a> can give, by its status and <code>code</code>.</p>
<dl>${entries.join('\n')}</dl>`,
    ),
  };
}

function html(title: string, body: string): Buffer {
  return Buffer.from(`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)} · Inarow</title>
<link rel="icon" href="../docs/icon.svg">
<style>${STYLE}</style>
<main>
<h1>${escaped(title)}</h1>
${body}
</main>
</html>
`);
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}
