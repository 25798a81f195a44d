/** Top down. A folder imports only from the rows below its own. docs/architecture.md says what each holds. */
const LAYERS = [
  ["cli"],
  ["composition"],
  ["watches", "assistant", "authoring", "export", "insights", "board-tests", "diagnosis"],
  ["request"],
  ["project", "journal", "board"],
  ["language", "safety", "results"],
  ["model"],
  ["rules"],
  ["shells"],
  ["links"],
  ["files"],
  ["errors"],
];
const LANGUAGE = [["ranking"], ["commands", "values"], ["clauses"], ["words"]];
const HOSTS = "^(extension|media|agent-core/cli)/";

const forbid = (name, from, to) => ({ name, severity: "error", from, to });

const downward = (parent, rows) =>
  rows.flatMap((row, at) =>
    row.flatMap((folder) => {
      const notBelow = rows
        .slice(0, at + 1)
        .flat()
        .filter((other) => other !== folder);
      const to = { path: `^${parent}/(${notBelow.join("|")})/` };
      return notBelow.length > 0 ? forbid(`${folder}-imports-downward`, { path: `^${parent}/${folder}/` }, to) : [];
    }),
  );

module.exports = {
  forbidden: [
    forbid("no-cycles", {}, { circular: true }),
    ...downward("agent-core", LAYERS),
    ...downward("agent-core/language", LANGUAGE),
    forbid(
      "language-parts-need-only-the-plan",
      { path: "^agent-core/language/[^/]+/" },
      { path: "^agent-core/language/(?!plan\\.ts)[^/]+$" },
    ),
    forbid("ground-imports-no-layer", { path: "^agent-core/[^/]+$" }, { path: "^agent-core/(?!errors/)[^/]+/" }),
    forbid("every-folder-has-a-layer", {}, { path: `^agent-core/(?!(${LAYERS.flat().join("|")})/)[^/]+/` }),
    forbid(
      "core-needs-no-editor",
      { path: "^agent-core" },
      { path: "^(vscode$|node_modules/@types/vscode|extension/|media/)" },
    ),
    forbid("hosts-are-apart", { path: "^(extension|media)/" }, { path: "^agent-core/cli/" }),
    forbid("extension-needs-no-page", { path: "^extension/" }, { path: "^media/" }),
    forbid(
      "pure-core-does-no-io",
      { path: "^agent-core/(language|safety|results)/" },
      {
        path: "^((node:)?(fs|net|os|http|https|child_process|timers)(/|$)|agent-core/(links|files)/)",
        dependencyTypesNot: ["type-only"],
      },
    ),
    forbid(
      "one-road-to-a-board",
      { path: "^(extension|media|agent-core/(cli|request))/" },
      { path: "^agent-core/shells/", pathNot: "dialect", dependencyTypesNot: ["type-only"] },
    ),
    forbid(
      "hosts-build-no-step-and-decide-no-approval",
      { path: HOSTS },
      {
        path: "^agent-core/(request/(step|subject|draft|understand|approval|questions|runner|perform|resume)|safety/check[^/]*)\\.ts",
        dependencyTypesNot: ["type-only"],
      },
    ),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
};
