// A picture as a file. The page's own shapes draw it, and their styles are then written into them, so that it
// needs no style sheet and no feature that slide programs lack.

import { type JSX, render } from "preact";

const OF_SHAPES = ["stroke-width", "stroke-dasharray", "stroke-linecap", "opacity"];
const OF_TEXT = ["font-size", "font-weight", "font-style", "text-anchor", "opacity"];
const MONOSPACE = "'JetBrains Mono', 'DejaVu Sans Mono', Menlo, Consolas, monospace";
/** From the middle of a line to its baseline, in ems. */
const BASELINE = 0.36;
const PNG_SCALE = 2;
/** Within what every browser's canvas allows. */
const MOST_PIXELS = { side: 16_000, area: 16_000_000 };

/** Any colour of CSS, as red, green, blue and alpha. */
function channelsOf(colour: string): number[] {
  const numbers = (colour.match(/[\d.]+(e-\d+)?/g) ?? []).map(Number);
  const [red = 0, green = 0, blue = 0, alpha = 1] = numbers;
  const unit = colour.startsWith("color(") ? 255 : 1;
  return [...[red, green, blue].map((channel) => Math.round(channel * unit)), alpha];
}

function attributesOf(element: Element): [string, string][] {
  const style = getComputedStyle(element);
  const isText = element instanceof SVGTextContentElement;
  if (!isText && !(element instanceof SVGGeometryElement)) return [];
  const paint = (name: "fill" | "stroke"): [string, string][] => {
    if (style[name] === "none") return [[name, "none"]];
    const [red, green, blue, alpha = 1] = channelsOf(style[name]);
    const opacity = alpha * Number(style.getPropertyValue(`${name}-opacity`));
    return [
      [name, `rgb(${[red, green, blue].join()})`],
      [`${name}-opacity`, String(opacity)],
    ];
  };
  const plain = (name: string): [string, string] => [
    name,
    style.getPropertyValue(name).replace(/calc|[()]|px/g, ""),
  ];
  const all = [
    ...paint("fill"),
    ...(isText ? OF_TEXT.map(plain) : [...paint("stroke"), ...OF_SHAPES.map(plain)]),
  ];
  if (element instanceof SVGTextElement) {
    all.push(["y", String(Number(element.getAttribute("y")) + BASELINE * parseFloat(style.fontSize))]);
    all.push(["font-family", style.fontFamily.includes("Mono") ? MONOSPACE : "Inter, Arial, sans-serif"]);
  }
  return all.filter(([name, value]) => !(name.endsWith("opacity") && value === "1"));
}

/** `still` must render as one `<svg>`. */
export function svgOf(still: JSX.Element): string {
  const host = document.body.appendChild(
    Object.assign(document.createElement("div"), { className: "unseen" }),
  );
  try {
    render(still, host);
    const drawn = host.children[0] as SVGSVGElement;
    const copy = drawn.cloneNode(true) as SVGSVGElement;
    const originals = drawn.querySelectorAll("*");
    copy
      .querySelectorAll(".fold-handle, .unfold")
      .forEach((control) => control.setAttribute("display", "none"));
    copy.querySelectorAll("*").forEach((element, index) => {
      for (const [name, value] of attributesOf(originals.item(index))) element.setAttribute(name, value);
      for (const name of element.getAttributeNames().filter((it) => /^(class|style|data-.*)$/.test(it)))
        element.removeAttribute(name);
    });
    const paper = document.createElementNS(drawn.namespaceURI, "rect");
    const { x, y, width, height } = drawn.viewBox.baseVal;
    for (const [name, value] of Object.entries({ x, y, width, height, fill: "white" }))
      paper.setAttribute(name, String(value));
    copy.prepend(paper);
    // Browsers drop a text's leading spaces unless that very element says otherwise.
    for (const text of copy.querySelectorAll("text"))
      text.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
    return new XMLSerializer().serializeToString(copy);
  } finally {
    render(null, host);
    host.remove();
  }
}

export async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const { width, height } = image;
  const scale = Math.min(
    PNG_SCALE,
    MOST_PIXELS.side / Math.max(width, height),
    Math.sqrt(MOST_PIXELS.area / width / height),
  );
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
