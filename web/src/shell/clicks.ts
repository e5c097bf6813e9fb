/** These are meant to be pressed again and again. */
const REPEATABLE = ".toolbar > button, .cm-panel, .chip, th, summary";

/**
 * The first half of a double click acts, and may put another button under the pointer: the next
 * finding's fix, or a dialog's Apply. So the second half does nothing.
 */
export function ignoreSecondClicks(): void {
  const ignore = (event: MouseEvent) => {
    const button = event.target instanceof Element && event.target.closest("button");
    if (event.detail > 1 && button && !button.closest(REPEATABLE)) event.stopPropagation();
  };
  addEventListener("click", ignore, true);
}
