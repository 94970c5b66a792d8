import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "results/", "python/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  // A test also holds functions that run in the page.
  { files: ["tests/**", "site/assemble.js"], languageOptions: { globals: globals.node } },
];
