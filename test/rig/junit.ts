import { execFileSync } from "node:child_process";

const READ = `
import json, sys
from junitparser import JUnitXml
xml = JUnitXml.fromfile(sys.argv[1])
stated = [xml.tests, xml.failures, xml.errors, xml.skipped]
xml.update_statistics()
assert stated == [xml.tests, xml.failures, xml.errors, xml.skipped], stated
print(json.dumps([
  {"suite": suite.name, "name": case.name, "time": case.time, "out": case.system_out,
   "status": type(case.result[0]).__name__ if case.result else "Passed",
   "message": case.result[0].message if case.result else None, "text": case.result[0].text if case.result else None}
  for suite in xml for case in suite]))`;

/** The cases of a JUnit file as Python's junitparser reads them. It throws if the file's totals are not its own. */
export function readJunit(file: string) {
  return JSON.parse(execFileSync("/usr/bin/python3", ["-c", READ, file], { encoding: "utf8" })) as {
    suite: string;
    name: string;
    time: number;
    out: string | null;
    status: "Passed" | "Failure" | "Error" | "Skipped";
    message: string | null;
    text: string | null;
  }[];
}
