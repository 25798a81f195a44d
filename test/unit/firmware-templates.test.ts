import { expect, test } from "vitest";
import { templateFaults } from "../../agent-core/rules/template";
import { helpLists, helpProbe } from "../../agent-core/safety/help-probe";
import { commandFor } from "../../agent-core/safety/syntax";

const args = {
  path: { type: "path" },
  n: { type: "integer" },
  kind: { type: "enum", values: ["sem", "1"] },
  all: { type: "flag" },
};
const faults = (template: string, shell: string) => templateFaults(template, args, {}, shell).map(({ kind }) => kind);

test.each([
  ["own", "os.listdir({{path}})"],
  ["own", "print(size(1), {{path}})"],
  ["own", "AT+OPEN={{path}}"],
  ["rt-thread", "list_{{kind}}"],
  ["micropython", "import os; os.listdir({{path}})"],
  ["micropython", "print('it\\'s #1', {{path}})  # don't"],
  ["micropython", "print(f'pin {{n}}')"],
])("%s takes %s", (shell, template) => expect(faults(template, shell)).toEqual([]));

test.each([
  ["posix", "os.listdir({{path}})"],
  ["uboot", "{{kind}} info"],
  ["own", "{{path}} now"],
  ["own", "eval({{path}})"],
  ["nuttx", "ls; {{path}}"],
  ["nuttx", "sh -c {{path}}"],
  ["micropython", "open('/data/{{path}}')"],
  ["micropython", 'print("""a\n{{path}}\n""")'],
  ["micropython", "print(f{{path}})"],
  ["micropython", "exec(str({{path}}))"],
  ["micropython", "pass # {{path}}"],
])("%s refuses %s", (shell, template) => expect(faults(template, shell)).toEqual(["quoting"]));

test.each([
  ["own", "get({{path}}, {{n}})", { path: "/lib", n: "3" }, "get('/lib', 3)"],
  ["own", "get {{path}}", { path: "/lib" }, "get /lib"],
  ["micropython", "f({{path}})", { path: `/温度 'a" \\n` }, String.raw`f("/温度 'a\" \\n")`],
  ["micropython", "f({{n}}, {{kind}}, {{path}})", { n: "010", kind: "1", path: "7" }, 'f(10, 1, "7")'],
  ["micropython", "f({{n}}, {{kind}}, {{all}})", { kind: "sem" }, 'f(None, "sem", False)'],
])("%s fills %s", (name, template, values, command) => {
  const setting = { name: "own", quotes: "single" };
  expect(commandFor({ name, setting }, template, new Map(Object.entries(values)), args)).toBe(command);
});

test.each([
  ["  thread   : Kernel threads.\n", "kernel threads", false],
  ["  threads  :List kernel threads.\n", "kernel threads", true],
  ["list             - list objects\n", "list_timer", false],
  ["    cat       echo      uptime    \n", "uptime", true],
  ["tasks \n  Get information about running tasks\n", "tasks", true],
  ["free \n  Get information about running tasks\n", "tasks", false],
])("help %j lists %s: %s", (help, command, listed) => expect(helpLists(help, command)).toBe(listed));

test("no command is run to learn its subcommands, unless it is known to be a menu", () => {
  expect(helpProbe("zephyr", "kernel threads")?.command.text).toBe("kernel");
  expect(helpProbe("zephyr", "erase all")).toBeUndefined();
});
