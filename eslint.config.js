import js from "@eslint/js";
import globals from "globals";

const PAGE = "firmware_host/web/page";
const PREDATE_THE_CHECKS = "{box,button,dom,editor,game,link,news,page,pairing,parts,setup,start,tray,voice}";

// tsc passes over a file in silence unless it asks to be checked.
const typed = {
  create: (context) => ({
    Program(node) {
      if (!context.sourceCode.text.startsWith("// @ts-check")) context.report({ node, message: "Start with // @ts-check" });
    },
  }),
};

export default [
  { ignores: [`${PAGE}/${PREDATE_THE_CHECKS}.js`] },
  js.configs.recommended,
  {
    files: [`${PAGE}/**/*.js`],
    languageOptions: { globals: globals.browser },
    plugins: { page: { rules: { typed } } },
    rules: { "page/typed": "error", eqeqeq: "error", "prefer-const": "error" },
  },
  { files: [`${PAGE}/watch/*.js`], languageOptions: { ecmaVersion: 2018 } }, // Chromium 68
  { files: [`${PAGE}/watch/gate.js`], languageOptions: { ecmaVersion: 5, sourceType: "script", globals: globals.es2015 } },
];
