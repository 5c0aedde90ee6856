import { HttpProblem } from './problems.js';

/** Bounds the time and the memory for a very tall board, which then gets a narrower picture. */
const MOST_HEIGHT = 2400;

/** Loads sharp on first use, since it takes some 30 MB. The renderer works off the event loop. */
export async function loadPngRenderer(): Promise<(svg: string, width: number) => Promise<Buffer>> {
  const { default: sharp } = await import('sharp').catch((cause: unknown) => {
    const cure = 'Ask for board.svg, or have its host install Inarow with optional dependencies.';
    throw new HttpProblem('not-available', `This server draws no PNG, since it cannot load sharp. ${cure}`, { cause });
  });
  sharp.cache(false);
  return (svg, width) => sharp(Buffer.from(svg)).resize({ width, height: MOST_HEIGHT, fit: 'inside' }).png().toBuffer();
}
