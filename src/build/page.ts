import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/** Bundles the web page, and the typed client for other pages to import. */
export async function buildPage(): Promise<void> {
  await build({
    entryPoints: {
      index: 'src/web/index.html',
      icon: 'src/web/icon.svg',
      page: 'src/web/main.tsx',
      style: 'src/web/style/index.css',
      client: 'src/client/index.ts',
    },
    loader: { '.html': 'copy', '.svg': 'copy' },
    outdir: 'dist/web',
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
  });
}

// `npx tsx src/build/page.ts` rebuilds the page alone, without checking its types.
if (process.argv[1] === fileURLToPath(import.meta.url)) await buildPage();
