import js from "@eslint/js";

export default [
    js.configs.recommended,
    {
        languageOptions: { sourceType: "script" },
        rules: {
            // The page's scripts share their top-level names, which tsc checks across files.
            "no-undef": "off",
            "no-unused-vars": ["error", { vars: "local" }],
            "eqeqeq": "error",
            "max-len": ["error", 120],
            "no-shadow": "error",
            "no-var": "error",
            "prefer-const": "error",
            // Text from the config must never be parsed as markup or code.
            "no-eval": "error",
            "no-restricted-properties": [
                "error",
                ...["innerHTML", "outerHTML", "insertAdjacentHTML", "write"].map((property) => ({ property })),
            ],
        },
    },
    {
        files: ["editors/vscode/**/*.mjs"],
        languageOptions: { sourceType: "module" },
        rules: { "no-unused-vars": ["error", { vars: "all" }] },
    },
];
