import { readFileSync } from "node:fs";

export const FIXTURES = "tests/released/fixtures";

export const fixtureText = (name) => readFileSync(`${FIXTURES}/${name}`, "utf8").trimEnd();

export const fixture = (name) => JSON.parse(fixtureText(name));
