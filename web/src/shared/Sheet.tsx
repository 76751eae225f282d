// The one sheet that opens over a screen. `openSheet` and `closeSheet` are in navigation.ts.

import { type ComponentChildren, Fragment } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "./art/figures";
import { after } from "./hooks";
import { t } from "./language";
import { closeSheet, openedSheet } from "./navigation";
import { flag } from "./objects";

/** The second half of a double tap comes within this long, and must not land on a sheet or screen that the first led to. */
const DOUBLE_TAP_MS = 450;

/** `screen` changes when the screen below does. */
export function SheetDialog({ screen }: { screen: number }) {
  const ref = useRef<HTMLDialogElement>(null);
  const sheet = openedSheet.value;
  const front = sheet ?? screen;
  const [settled, setSettled] = useState(front);
  const isFresh = front !== settled;
  useLayoutEffect(() => after(DOUBLE_TAP_MS, () => setSettled(front)), [front]);
  useLayoutEffect(() => {
    const dialog = ref.current;
    if (!sheet) dialog?.close();
    else if (!dialog?.open) dialog?.showModal();
    else if (!dialog.contains(document.activeElement)) dialog.querySelector("button")?.focus();
  }, [sheet]);
  return (
    <dialog
      id="sheet"
      ref={ref}
      aria-labelledby="sheet-title"
      data-fresh={flag(isFresh)}
      onClose={({ currentTarget }) => currentTarget.open || closeSheet()}
      onMouseDown={({ target, currentTarget }) => target === currentTarget && !isFresh && closeSheet()}
    >
      {sheet && <Fragment key={sheet.id}>{sheet.content}</Fragment>}
    </dialog>
  );
}

export function Sheet({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <>
      <header>
        <h2 id="sheet-title">{title}</h2>
        <button class="round" onClick={closeSheet} aria-label={t().close}>
          <Icon name="close" />
        </button>
      </header>
      <div class="sheet-body" tabIndex={0}>
        {children}
      </div>
    </>
  );
}

/** Asks before doing what `title` says. */
export function ConfirmSheet(props: { title: string; warning: string; back: string; onConfirm: () => void }) {
  return (
    <Sheet title={props.title}>
      <p>{props.warning}</p>
      <div class="buttons">
        <button class="plain" onClick={closeSheet}>
          {props.back}
        </button>
        <button class="red" id="confirm" onClick={props.onConfirm}>
          {props.title}
        </button>
      </div>
    </Sheet>
  );
}
