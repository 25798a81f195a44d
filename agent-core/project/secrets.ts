import { settingsOf } from "./feature-settings";
import type { Project } from "./project";

/** The environment variables that the settings name. Each holds a secret. */
export function secretVariables(project: Project): string[] {
  const namesIn = (holder: unknown): string[] =>
    Object.entries(typeof holder === "object" ? (holder ?? {}) : {}).flatMap(([field, value]) =>
      field.endsWith("Env") && typeof value === "string" ? value : namesIn(value),
    );
  const boards = [...project.boards.values()].map(({ settings }) => settings);
  return [...new Set(namesIn([boards, project.features.map((feature) => settingsOf(project, feature))]))];
}

/** Text that is about to leave this computer, without the values of those variables. */
export function withoutSecrets(text: string, project: Project, env: NodeJS.ProcessEnv): string {
  const secrets = secretVariables(project).flatMap((name) => env[name]?.trim() || []);
  // A bench password is often a word such as "root" or "1234". Blanking that everywhere would only give it away.
  const telling = secrets.filter((secret) => !/^(?:[a-z]{1,7}|.{1,4})$/.test(secret));
  return telling.reduce((rest, secret) => rest.replaceAll(secret, "[secret]"), text);
}

/** JSON data with each of its texts passed through `hide`, so that no field is forgotten. */
export function mapTexts<T>(data: T, hide: (text: string) => string): T {
  return JSON.parse(
    JSON.stringify(data, (_, value: unknown) => (typeof value === "string" ? hide(value) : value)),
  ) as T;
}
