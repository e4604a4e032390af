import js from "@eslint/js";
import ts from "typescript-eslint";

const markup = "Players' text must never become markup: build elements with h() instead.";

export default ts.config(
  { ignores: ["**/dist/", "**/gen/"] },
  js.configs.recommended,
  // Tests and scripts mix Node's globals with the browser's.
  { files: ["**/*.js"], rules: { "no-undef": "off" } },
  {
    files: ["**/*.ts"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "max-lines": ["error", 450],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: markup,
        })),
      ],
    },
  },
);
