import type { VNode } from "preact";
import { t } from "../../agent-core/locale";
import { refusalOf, type Field, type ProposedStep } from "../../agent-core/request/proposal";
import type { Edits } from "./edits";

interface Props {
  step: ProposedStep;
  index: number;
  edits: Edits;
}

function FieldView({ field, step, index, edits }: Props & { field: Field }): VNode {
  const value = edits.typed(index, field.name) ?? field.value;
  const shared = {
    value,
    "aria-label": field.title,
    "aria-required": field.required,
    "aria-invalid": refusalOf(step)?.argument === field.name,
    "data-missing": (step.status === "needs-input" && step.missing.includes(field.name)) || undefined,
    // A secret comes back as its mask, which typing must replace and not extend.
    onFocus: (event: Event) => field.type === "secret" && (event.target as HTMLInputElement).select(),
    onInput: (event: Event) => edits.type(index, field.name, (event.target as HTMLInputElement).value),
  };

  /** Enter first shows the command that an edit makes. Only then does it confirm. */
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter") return;
    if (edits.pending) return edits.check();
    const card = (event.target as HTMLElement).closest("article");
    card?.querySelector<HTMLElement>("[data-missing]")?.focus();
    card?.querySelector<HTMLElement>("button[aria-keyshortcuts=Enter]")?.click();
  }

  const values = field.values && [...new Set([field.value, ...(field.required ? [] : [""]), ...field.values])];
  return (
    <label>
      <span>{field.title}</span>
      {values ? (
        <select
          {...shared}
          onKeyDown={(event) => event.key === "Enter" && value && (event.preventDefault(), onKeyDown(event))}
        >
          {values.map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      ) : (
        <input
          {...shared}
          {...(field.type === "secret" ? { type: "password" } : { type: "text" })}
          spellcheck={false}
          placeholder={field.required ? t("required") : t("optional")}
          onKeyDown={onKeyDown}
        />
      )}
    </label>
  );
}

export function Fields(props: Props): VNode {
  return (
    <div class="fields">
      {props.step.fields.map((field) => (
        <FieldView key={field.name} field={field} {...props} />
      ))}
    </div>
  );
}
