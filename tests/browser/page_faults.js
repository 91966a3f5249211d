// What is wrong with the page at this size of text. Call it at 16 px first: that lists the buttons.
(rootSize) => {
  if (!document.querySelector("html[lang=ru] main")) return ["no page in Russian"];
  if (getComputedStyle(document.documentElement).fontSize !== `${rootSize}px`) return ["ignores the size of text"];

  const faults = new Map(); // one of each kind for each part
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const above = (element) => (element ? [element, ...above(element.parentElement)] : []);
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen, .skip");
  const isWithin = (inner, outer) =>
    inner.left > outer.left - 2 && inner.right < outer.right + 2 &&
    inner.top > outer.top - 2 && inner.bottom < outer.bottom + 2;

  function say(fault, element) {
    const part = `${fault} in .${element.closest("[class]")?.classList[0]}`;
    faults.set(part, `${part}: ${element.textContent.trim().replace(/\s+/g, " ").slice(0, 30)}`);
  }

  function* texts(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let text; (text = walker.nextNode()); ) if (text.data.trim() && isShown(text.parentElement)) yield text;
  }

  function checkButton(button) {
    if (!isShown(button)) return say("hidden", button);
    button.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    const box = button.getBoundingClientRect();
    const clips = above(button.parentElement).filter((one) => getComputedStyle(one).overflowX !== "visible");
    if (box.left < -1 || box.right > innerWidth + 1) say("off the screen", button);
    if (!clips.every((one) => isWithin(box, one.getBoundingClientRect()))) say("clipped", button);
    const top = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    const takesTaps = getComputedStyle(button).pointerEvents !== "none";
    if (takesTaps && !button.contains(top)) say(`covered by ${top?.localName}.${top?.classList[0]}`, button);
    for (const text of texts(button)) {
      for (const { 0: word, index } of text.data.matchAll(/\p{L}+/gu)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const lines = [...range.getClientRects()].filter((line) => line.width);
        if (lines.length > 1 || !lines.every((line) => isWithin(line, box))) say(`“${word}” does not fit`, button);
      }
    }
  }

  function check(root) {
    if (document.documentElement.scrollWidth > innerWidth) {
      const reach = (one) => one.getBoundingClientRect().left + Math.max(one.scrollWidth, one.offsetWidth ?? 0);
      const sticksOut = (one) => reach(one) > innerWidth && isShown(one) && !one.closest(".scrolls");
      say("scrolls sideways", all("*", root).findLast(sticksOut) ?? root);
    }
    if (rootSize === 16) {
      root.buttons = all("button, .button, .choice", root).filter(isShown);
      for (const { parentElement } of texts(root)) {
        const size = parseFloat(getComputedStyle(parentElement).fontSize) * (parentElement.getScreenCTM?.().a ?? 1);
        if (size > 0 && size < 13.95) say(`${size.toFixed(1)} px`, parentElement);
      }
    }
    root.buttons?.filter((button) => button.isConnected).forEach(checkButton);
  }

  // A fold stays open. A sheet covers the page, so it is looked at by itself.
  for (const fold of all("details:not(.pull-up)")) fold.open = true;
  check(document.body);
  for (const sheet of all(".pull-up").filter(isShown)) {
    sheet.open = true;
    const [summary, panel] = sheet.children;
    check(panel ?? document.getElementById(summary.getAttribute("aria-controls")));
    sheet.open = false;
  }
  return [...faults.values()];
}
