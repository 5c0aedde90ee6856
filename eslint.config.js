import js from '@eslint/js';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** What each folder of src/ may import from the others. docs/architecture.md gives the reasons. */
const MAY_IMPORT = {
  rules: [],
  game: ['rules/'],
  competition: [],
  concurrency: [],
  engine: ['rules/', 'concurrency/'],
  gomocup: ['rules/', 'engine/'],
  formats: ['rules/'],
  service: ['concurrency/', 'rules/', 'game/', 'competition/', 'engine/', 'formats/'],
  store: ['rules/', 'game/', 'competition/', 'service/(store|paging).js', 'service/[a-z]+/(store|types).js'],
  http: ['concurrency/', 'rules/', 'game/', 'competition/', 'formats/', 'service/'],
  client: [],
  web: ['client/'],
  swagger: [],
  cli: ['rules/', 'game/', 'engine/', 'gomocup/', 'formats/', 'service/', 'store/', 'http/', 'client/'],
  build: ['rules/', 'game/', 'competition/', 'engine/', 'formats/', 'service/', 'http/'],
};

/** Packages that a folder may not import: the last two run in a browser, and the others are pure. */
const NO_PACKAGES = {
  rules: '^[^.]',
  game: '^[^.]',
  competition: '^node:',
  formats: '^node:',
  client: '^node:',
  web: '^node:',
};

/** The folders of src/engine/ that hold a solver or search. */
const METHOD_FOLDERS = ['columns', 'drops', 'exact', 'gravity', 'proofs', 'spans', 'threats'];

const importRules = Object.entries(MAY_IMPORT).map(([folder, allowed]) => {
  const others = Object.keys(MAY_IMPORT).join('|');
  const regex = `^(\\./)?(\\.\\./)+(src/)?(?!${[`${folder}/`, ...allowed].join('|')})(${others})/`;
  const message = `src/${folder} may import ${allowed.join(', ') || 'no other folder'}.`;
  const packages = folder in NO_PACKAGES ? [{ regex: NO_PACKAGES[folder], message }] : [];
  return {
    files: [`src/${folder}/**`],
    rules: {
      'no-restricted-imports': ['error', { patterns: [{ regex, message }, ...packages] }],
      'no-restricted-syntax': [
        'error',
        { selector: `ImportExpression[source.value=/${regex.replaceAll('/', '\\u002f')}/]`, message },
      ],
    },
  };
});

export default tseslint.config(
  { ignores: ['dist/', '**/generated/'] },
  js.configs.recommended,
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: ['**/wasm/**'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true, allowBoolean: true }],
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  {
    // AssemblyScript, which has 64-bit numbers. Its own compiler checks its names and types.
    files: ['**/wasm/**/*.ts'],
    extends: [tseslint.configs.recommended],
    rules: { 'no-loss-of-precision': 'off' },
  },
  ...importRules,
  {
    files: ['src/**/*.ts'],
    // The opening book is made with the solver itself.
    ignores: ['src/engine/methods.ts', 'src/build/book/**', `src/engine/{${METHOD_FOLDERS.join(',')}}/**`],
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: `/(${METHOD_FOLDERS.join('|')})/`,
              message: 'Go through engine/methods.ts, which checks that the method plays the rules.',
            },
          ],
        },
      ],
    },
  },
  {
    files: ['src/rules/**', 'src/game/**', 'src/competition/**'],
    rules: {
      'no-restricted-globals': ['error', 'Date', 'performance', 'process', 'crypto', 'fetch', 'console'],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
  {
    files: ['test/**/*.ts'],
    extends: [tseslint.configs.recommended],
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] },
  },
  { files: ['test/**', '*.js'], languageOptions: { globals: globals.node } },
);
