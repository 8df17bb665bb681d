// Keeps a control under the pointer while the text above it grows and shrinks.

/** Scrolls the explanation by as much as `control` moves in it, until the returned function is called. */
export function holdStill(control: HTMLElement): () => void {
  const panel = control.closest<HTMLElement>(".explanation");
  if (!panel) return () => undefined;
  const depth = (): number => control.getBoundingClientRect().top + panel.scrollTop;
  let known = depth();
  let drop = 0;

  const follow = (): void => {
    if (!control.isConnected) return;
    const scroll = panel.scrollTop + depth() - known - drop;
    // Nothing scrolls above its top, so there the content is pushed down instead.
    drop = Math.max(0, -scroll);
    panel.style.setProperty("--drop", `${drop}px`);
    panel.scrollTop = Math.max(0, scroll);
    known = depth();
  };
  const changes = new MutationObserver(follow);
  changes.observe(panel, { childList: true, characterData: true, subtree: true });
  panel.dataset.held = "";
  return () => {
    changes.disconnect();
    delete panel.dataset.held;
    panel.style.removeProperty("--drop");
  };
}
