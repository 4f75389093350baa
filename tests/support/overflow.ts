/** The elements that stick out of a panel or the window, or whose text is cut. */
export const overflowing = (panel) =>
  panel.root.locator(".ap-card").evaluate((card) => {
    const edges = card.getBoundingClientRect();
    const isOut = (element) => {
      const { left, right, width } = element.getBoundingClientRect();
      const isCut = element.matches("span, button, label, dt, dd") && element.scrollWidth > element.clientWidth + 1;
      return width > 1 && (left < edges.left - 0.5 || right > Math.min(edges.right, innerWidth) + 0.5 || isCut);
    };
    return [card, ...card.querySelectorAll("*")].filter(isOut).map((element) => element.outerHTML.slice(0, 90));
  });
