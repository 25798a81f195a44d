import type { VNode } from "preact";
import type { Range, Span, Trace } from "../../agent-core/language/plan";
import { t } from "../../agent-core/locale";
import { pieces } from "./pieces";

export function MarkedRequest({ trace, pointed }: { trace: Trace; pointed: Range[] }): VNode {
  const roles: Record<Span["role"], string> = {
    keyword: t("keyword"),
    argument: t("argument"),
    negation: t("negation"),
    board: t("board"),
    joiner: t("joins steps"),
    unexplained: t("not explained"),
    ignored: t("ignored"),
  };
  const used = [...new Set(trace.spans.map((span) => span.role))];
  return (
    <section class="marked" aria-label={t("What each word did")}>
      <p class="request">
        {pieces(trace.request, trace.spans, pointed).map(({ text, span, pointed }, index) => (
          <span
            key={index}
            data-role={span?.role}
            class={pointed ? "pointed" : undefined}
            title={span && [roles[span.role], span.note].filter(Boolean).join(": ")}
          >
            {text}
          </span>
        ))}
      </p>
      <ul class="legend" aria-hidden="true">
        {used.map((role) => (
          <li key={role} data-role={role}>
            {roles[role]}
          </li>
        ))}
      </ul>
      <ul class="spoken">
        {trace.spans.map(({ start, end, role }, index) => (
          <li key={index}>{`${trace.request.slice(start, end)}: ${roles[role]}`}</li>
        ))}
      </ul>
    </section>
  );
}
