"""Scripts that measure a page in the browser."""

# The least contrast between any text and what is behind it, as WCAG defines it.
LEAST_CONTRAST = """() => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3)
    .map((c) => (c /= 255) <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
  };
  const pairs = [...document.querySelectorAll("body *:not(svg *, script)")]
    .map((element) => [getComputedStyle(element).color, behind(element)]);
  for (const tile of document.querySelectorAll(".tile"))
    pairs.push([...tile.children].map((part) => getComputedStyle(part).fill));
  return Math.min(...pairs.map((pair) => pair.map(light)).map(([a, b]) => Math.max(a / b, b / a)));
}"""

# Whatever scrolls or clips its content, or reaches past the side of the screen.
OUT_OF_SIGHT = """() => [...document.querySelectorAll("body *:not(svg *)")].filter((element) => {
  const clips = getComputedStyle(element).overflow !== "visible" && !element.matches("svg");
  const overflows = element.scrollWidth > element.clientWidth + 1
    || element.scrollHeight > element.clientHeight + 1;
  const box = element.getBoundingClientRect();
  return (clips && overflows) || box.left < 0 || box.right > innerWidth;
}).map((element) => element.outerHTML.slice(0, 80))"""
