// A bundle of its own, loaded only when there is something to ask.
export { input, password } from "@inquirer/prompts";
