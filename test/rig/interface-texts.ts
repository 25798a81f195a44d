import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { catalogue } from "../../agent-core/errors/catalogue";

/** The errors, and every text that the source passes to `t()`. A call with anything but a literal is given as its code. */
export function interfaceTexts() {
  const texts = new Set<string>(Object.values(catalogue).flatMap(({ cause, next }) => [cause, next]));
  const visit = (node: ts.Node) => {
    const first = ts.isCallExpression(node) && node.expression.getText() === "t" && node.arguments[0];
    if (first) texts.add(ts.isStringLiteralLike(first) ? first.text : node.getText());
    node.forEachChild(visit);
  };
  for (const folder of ["agent-core", "extension", "media"]) {
    for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })
      .sort()
      .filter((name) => /\.tsx?$/.test(name)))
      visit(ts.createSourceFile(name, readFileSync(join(folder, name), "utf8"), ts.ScriptTarget.Latest, true));
  }
  return [...texts];
}
