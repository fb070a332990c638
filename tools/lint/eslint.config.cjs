const globals = require("globals");
const emscripten = { addToLibrary: false, createClew: false, HEAPU8: false, Module: false, UTF8ToString: false };

module.exports = [
  require("@eslint/js").configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...emscripten } } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  { files: ["editors/**/*.js"], languageOptions: { globals: globals.node, sourceType: "commonjs" } },
];
