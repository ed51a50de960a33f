import js from "@eslint/js";

export default [
  { ignores: ["**/*", "!templates/", "!templates/desk/", "!templates/desk/*.js", "!tests/", "!tests/browser/", "!tests/browser/*.js"] },
  js.configs.recommended,
  // tsc reports unknown names, and knows the browser's.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
  // The desk's scripts are joined into one, so each uses the others' names.
  {
    files: ["templates/desk/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
];
