/** Runs work once the next frame has been painted, so that the frame need not wait for it. Returns how to cancel it. */
export function afterPaint(work: () => void): () => void {
  let timer: number | undefined;
  const request = requestAnimationFrame(() => (timer = setTimeout(work)));
  return () => {
    cancelAnimationFrame(request);
    clearTimeout(timer);
  };
}
