import { MASK, masked, secretsIn } from "../rules/secret";
import type { Draft } from "./draft";
import type { Proposal } from "./proposal";

/** Hosts, the journal and models all get a request from its proposal, so here its secrets are taken out once. */
export function maskSecrets(proposal: Proposal, { project, plan, steps, unread }: Draft): Proposal {
  const calls = [...steps.map(({ step }) => step), ...(plan?.candidates ?? []).flatMap((one) => one.steps ?? [])];
  const takers = calls.flatMap(({ rule: id, args }) => {
    const rule = project.rules.get(id);
    return rule && Object.values(rule.args).some(({ type }) => type === "secret") ? [secretsIn(rule, args)] : [];
  });
  // Where the rule got no secret, the words that nothing used may be one.
  const isChosen = steps.some(({ rule }) => Object.values(rule.args).some(({ type }) => type === "secret"));
  const found = takers.flat();
  const isUsed = (word: string): boolean => steps.some(({ step }) => Object.values(step.args).includes(word));
  const secrets = [
    ...(found.length > 0 || !isChosen ? found : unread.map(({ text }) => text).filter((text) => text && text !== MASK)),
    ...likelySecrets(proposal.request).filter((word) => !isUsed(word)),
  ];
  if (secrets.length === 0) return proposal;
  const hide = (text: string): string => masked(text, secrets);
  const request = hide(proposal.request);
  const offset = (at: number): number => Math.min(hide(proposal.request.slice(0, at)).length, request.length);
  return {
    ...proposal,
    request,
    // It holds each word of the request.
    trace: undefined,
    ...(proposal.status === "no-match" &&
      proposal.reason.kind === "shell-line" && {
        reason: { ...proposal.reason, line: hide(proposal.reason.line), message: hide(proposal.reason.message) },
      }),
    unread: proposal.unread.map((one) => ({
      ...one,
      text: hide(one.text),
      start: offset(one.start),
      end: offset(one.end),
    })),
    steps: proposal.steps.map((step) => {
      const isSecret = (name: string): boolean => step.fields.some((one) => one.name === name && one.type === "secret");
      const shown = (name: string, value: string): string => (isSecret(name) && value ? MASK : value);
      return {
        ...step,
        typed: step.typed && hide(step.typed),
        args: Object.fromEntries(Object.entries(step.args).map(([name, value]) => [name, shown(name, value)])),
        fields: step.fields.map((field) => ({ ...field, value: shown(field.name, field.value) })),
      };
    }),
  };
}

const AFTER_CUE =
  /(?:(?<![\w/.-])(?:pass(?:word|wd|phrase)|psk)\b|密码|口令)\s*(\b(?:is|to)\b|[是为:：=]|[设改][置]?[成为])?\s*(?:"([^"]+)"|'([^']+)'|([!-~]{4,}))/gi;

/** Words that look like a password, where no rule says that they are one. "password expired" has none. */
function likelySecrets(request: string): string[] {
  return [...request.matchAll(AFTER_CUE)].flatMap(([, link, double, single, bare = ""]) => {
    const isLikely = link !== undefined || /^[^/-].*[\d!@#$%^&*]/.test(bare);
    return double ?? single ?? (isLikely ? bare : []);
  });
}

/** For a request that could not be read. */
export function maskLikelySecrets(request: string): string {
  return masked(request, likelySecrets(request));
}
