import js from '@eslint/js';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** What each folder of src/ may import from the others. docs/architecture.md gives the reasons. */
const MAY_IMPORT = {
  rules: [],
  engine: ['rules/'],
  formats: ['rules/'],
  service: ['rules/', 'engine/'],
  store: ['rules/', 'service/store.js'],
  http: ['rules/', 'formats/', 'service/'],
  client: [],
  web: ['client/'],
  cli: ['rules/', 'engine/', 'formats/', 'service/', 'store/', 'http/', 'client/'],
  build: ['rules/', 'engine/', 'formats/', 'service/', 'http/'],
};

/** Folders that import no package either: the first two are pure, and the others run in a browser. */
const NO_PACKAGES = { rules: '^[^.]', formats: '^[^.]', client: '^node:', web: '^[^.]' };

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
    files: ['src/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true, allowBoolean: true }],
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  ...importRules,
  {
    files: ['src/rules/**'],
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
