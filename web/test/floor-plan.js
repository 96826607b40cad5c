// A floor plan as an estate agent draws it, 8 m by 5 m: two rooms, a door of 0.9 m, and a label.

/**
 * It runs in the page, and gives a PNG in base64.
 * @param {number} scale Pixels a metre.
 * @returns {string}
 */
export function drawPlan(scale) {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: 8 * scale,
    height: 5 * scale,
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(scale / 100, scale / 100);
  pen.fillStyle = "#f6ead2";
  pen.fillRect(0, 0, 400, 500);
  pen.fillStyle = pen.strokeStyle = "#333333";
  pen.lineWidth = 30;
  pen.strokeRect(0, 0, 800, 500);
  pen.fillRect(390, 0, 20, 205);
  pen.fillRect(390, 295, 20, 205);
  pen.lineWidth = 2;
  pen.moveTo(410, 205);
  pen.arc(410, 205, 90, 0, Math.PI / 2);
  pen.stroke();
  pen.font = "22px sans-serif";
  pen.fillText("Living room", 560, 120);
  return canvas.toDataURL().replace(/.*,/, "");
}

/** Left, bottom, right and top in metres, and a grey or a colour. @typedef {[number, number, number, number, (number | number[])?]} Box */

/**
 * A PPM of boxes, each over those before it, and black unless it says otherwise.
 * @param {[width: number, height: number]} size In metres.
 * @param {number} scale Pixels a metre.
 * @param {Box[]} boxes
 */
export function ppm([width, height], scale, boxes) {
  const [cols, rows] = [Math.round(width * scale), Math.round(height * scale)];
  const pixels = Buffer.alloc(3 * rows * cols, 255);
  for (const [left, bottom, right, top, colour = 0] of boxes) {
    const fill = typeof colour === "number" ? colour : Buffer.from(colour);
    const [from, to] = [Math.round(left * scale), Math.round(right * scale)];
    for (let row = rows - Math.round(top * scale); row < rows - Math.round(bottom * scale); row++) {
      pixels.fill(fill, 3 * (row * cols + from), 3 * (row * cols + to));
    }
  }
  return Buffer.concat([Buffer.from(`P6 ${cols} ${rows} 255\n`), pixels]);
}
