import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["dist", "lib", "src", "target", "test-results", "www/engine/wasm"]),
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      // The type checker knows which globals exist.
      "no-undef": "off",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "no-restricted-syntax": [
        "error",
        {
          selector:
            ":matches(Identifier, JSXIdentifier)[name=/^(innerHTML|outerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/]",
          message: "What the page shows may come from a stranger's link, so it must stay text.",
        },
      ],
    },
  },
  {
    files: ["tests/**"],
    extends: [typescript.configs.disableTypeChecked],
    // In a test, an unexpected null fails the test, as it should.
    rules: { "@typescript-eslint/no-non-null-assertion": "off" },
  },
);
