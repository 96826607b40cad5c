import assert from "node:assert/strict";

import { solve } from "../pkg/node.js";
import { exampleTest, pageTest, PHONE } from "./browser.js";
import { drawPlan, ppm } from "./floor-plan.js";

/** @typedef {import("./playground.js").Playground} Playground */

const FITS = /^It fits: [\d.]+ m$/;
const HEADLINE = '.stage[aria-busy="false"] h2';

/** @type {(it: Playground, scale: number) => Promise<Buffer>} */
const picture = async (it, scale) => Buffer.from(await it.page.evaluate(drawPlan, scale), "base64");

/** @param {Playground} it @param {Record<string, string>} fields By their labels. */
async function fill(it, fields) {
  for (const [label, text] of Object.entries(fields)) await it.enter(label, text);
}

/** Begins with a load of 1.2 m by 0.7 m, for which no route with more room is sought. @param {Playground} it */
async function withLoad(it, margin = "0") {
  const flags = `--resolution 1 --cart 1.2x0.7 --drive free --margin ${margin} --from 1,1,0 --to 2,1`;
  await it.paste(`# pivotpath solve puzzle.txt ${flags}\n....\n....`);
  await it.says("It fits: 1 m");
}

/** Opens a picture, and gives it its width. @param {Playground} it @param {Buffer} bytes @param {string} width */
async function open(it, bytes, width, name = "plan.ppm") {
  await it.drop({ [name]: bytes });
  await it.says("Set the scale");
  await it.enter("Whole width (m)", width);
}

/** The rows of the plan's walls. @param {Playground} it */
const walls = async (it) =>
  (await it.download("text")).split("\n").filter((row) => /^[#.]+$/.test(row));

/** The door's leaf and its arc, in the cells of `drawPlan` at 100 a metre. @type {[number, number][]} */
const ARC = [
  [205, 405],
  [205, 500],
  [240, 493],
  [268, 468],
  [288, 440],
  [295, 405],
];

exampleTest(
  "a picture is scaled and wiped, and the verdict names what its route crosses",
  async (it) => {
    await withLoad(it);
    await it.drop({ "flat.png": await picture(it, 100) });
    await it.says("Set the scale");
    await it.drag([100, 100], [101, 500]);
    await it.enter("Length of the line (m)", "400 cm");
    assert.ok(Math.abs(Number(await it.field("Whole width (m)").inputValue()) - 8) < 0.05);
    await fill(it, { "Whole width (m)": "8", "To (degrees optional)": "6.5,2.5" });
    await it.says("It cannot fit", /Thin lines are in its way/);
    assert.equal(await it.page.locator(".ring.in-the-way").count(), 1);

    // The label goes, and the arc, which joins the walls, stays.
    const hasLabel = async () =>
      (await walls(it)).slice(90, 130).some((row) => row.slice(500, 700).includes("#"));
    assert.ok(await hasLabel());
    await it.click("Wipe loose marks");
    await it.says("It cannot fit");
    await it.click("Wipe");
    await it.drag(...ARC);
    await it.says(
      "It fits, if…",
      /^…nothing stands at x 4\.\d+, y 2\.\d+, where it crosses what was wiped/,
    );
    assert.equal(await it.page.locator(".ring.crossed").count(), 1);

    // Neither another grey, a reload, a link nor a text brings anything back, or forgets the wiping.
    await it.field("Faintest grey of a wall").fill("205");
    await it.says("It fits, if…");
    assert.ok(!(await hasLabel()));
    const [link, text] = [await it.link(), await it.download("text")];
    await it.reload();
    assert.equal(await it.field("Faintest grey of a wall").inputValue(), "205");
    assert.equal(await it.link(), link);
    await it.field("Faintest grey of a wall").fill("245");
    await it.says("Start blocked");
    await it.drop({ "plan.txt": text });
    await it.says("It fits, if…");
    await it.visit(link);
    await it.says("It fits, if…");
    await it.click("Wall");
    await it.drag([190, 400], [310, 400]);
    await it.says("It cannot fit");
  },
);

pageTest(
  "on a phone, a finger wipes a door's arc and the door keeps its width",
  async (it) => {
    await withLoad(it);
    await it.pick("Open a picture…", "flat.png", await picture(it, 100), "image/png");
    await it.says("Set the scale");
    const box = await it.board.boundingBox();
    assert.ok(box && box.y >= 0 && box.y + box.height <= 844, "the plan is out of view");
    await fill(it, {
      "Whole width (m)": "8",
      "To (degrees optional)": "6.5,2.5",
      "Width (m)": "1,1",
    });
    const door = async () => (await walls(it)).filter((row) => row[400] === ".").length;
    assert.equal(await door(), 90);

    await it.click("Wipe");
    const [brush, { side }] = [await it.page.locator(".brush").boundingBox(), await it.view()];
    assert.ok(
      brush && Math.abs(brush.width - 30 * side) < 5,
      "the brush's outline is not 30 cm wide",
    );
    await it.touch([180, 400], ...ARC, [320, 400]);
    await it.says("It cannot fit", /lacks about (1[6-9]|2[0-4])(\.\d)? cm\.$/);
    assert.equal(await door(), 90);
    await it.touch([150, 400], [100, 400]);
    await it.shows(".notice", /^Wipe spares thick walls/);

    await it.field("Thick walls too").check();
    await it.touch([250, 400], [170, 400]);
    await it.says("It fits, if…", /crosses what was wiped/);
    assert.ok((await door()) > 130);
  },
  PHONE,
);

exampleTest(
  "no wiping opens a window or an outlined wall, and no light wall is passed in silence",
  async (it) => {
    await withLoad(it);
    /** @type {import("./floor-plan.js").Box[]} */
    const dashes = [3, 3.2, 3.4, 3.6, 3.8].map((y) => [3.99, y + 0.03, 4.01, y + 0.17]);
    const plan = ppm([8, 5], 100, [
      // From the bottom: an outlined wall, a window of one line, and a dashed one.
      [3.9, 0, 4.1, 1.5],
      [3.92, 0.02, 4.08, 1.48, 255],
      [3.99, 1.5, 4.01, 2.7],
      [3.9, 2.7, 4.1, 3],
      ...dashes,
      [3.9, 4, 4.1, 5],
      // An outlined partition that stands free, and a speck.
      [5, 4.2, 7, 4.3],
      [5.02, 4.22, 6.98, 4.28, 255],
      [2, 4, 2.03, 4.2],
    ]);
    await open(it, plan, "8");

    await it.click("Wipe loose marks");
    await it.shows(".notice", /^Wiped 1 loose mark\./);
    await it.click("Wipe");
    await it.drag([480, 400], [370, 400]);
    await it.says("It cannot fit");
    assert.equal((await walls(it))[425]?.slice(390, 410), "##................##");

    await open(
      it,
      ppm([8, 5], 50, [
        [0, 0, 8, 0.2],
        [3.9, 0.2, 4.1, 5, 228],
      ]),
      "8",
    );

    await it.says("It fits, if…", /^…no wall stands at x 4, y 2.5, where it crosses a light mark/);
    await it.shows(".side .wary", /too light to count as walls/);
    await it.field("Faintest grey of a wall").fill("240");
    await it.says("It cannot fit");

    // None of these is floor: a yellow wall, a wide grey one, and what a robot's map does not know.
    for (const box of /** @type {import("./floor-plan.js").Box[]} */ ([
      [3.9, 0, 4.1, 5, [255, 240, 0]],
      [3.7, 0, 4.3, 5, 190],
      [3.35, 0, 4.65, 5, 205],
    ])) {
      await open(it, ppm([8, 5], 20, [box]), "8");
      await it.says("It cannot fit");
    }

    await it.drop({
      "blue.ppm": ppm([8, 5], 50, [
        [0, 0, 8, 5, [20, 60, 140]],
        [3.9, 0, 4.1, 2, 255],
        [3.9, 3, 4.1, 5, 255],
      ]),
    });
    await it.shows(".notice", /tick Invert/);
    await it.field("Invert: the walls are light on dark").check();
    await it.enter("Whole width (m)", "8");
    await it.shows(HEADLINE, FITS);
    await it.enter("Width (m)", "1.15");
    await it.says("It cannot fit");
  },
);

exampleTest("a near miss is refined and named, at any scale that is likely", async (it) => {
  await withLoad(it, "max");
  // The door is 0.75 m wide, and off the lines of the first cells.
  await open(
    it,
    ppm([11, 1.5], 80, [
      [5.4, 0, 5.6, 0.3625],
      [5.4, 1.1125, 5.6, 1.5],
    ]),
    "11.002",
  );
  await it.shows(HEADLINE, FITS);
  await it.shows(".caption", /^A near miss: the tightest spot leaves 2(\.\d)? cm/);
  await fill(it, { "Margin (m)": "0", "Width (m)": "0.74" });
  await it.shows(HEADLINE, FITS);
  await it.shows(".caption", /^A near miss/);
  await it.enter("Whole width (m)", "11,002 m");
  await it.shows(".notice.error", /can be read in two ways/);

  // No verdict outlives its question.
  const seen = it.page.evaluate(
    () =>
      new Promise((resolve) => {
        const headline = /** @type {Element} */ (document.querySelector(".stage h2"));
        new MutationObserver(() => resolve(headline.textContent)).observe(headline, {
          characterData: true,
          subtree: true,
        });
      }),
  );
  await it.enter("Width (m)", "76 cm");
  assert.equal(await seen, "Solving…");
  await it.says("Near miss", /too little for a picture to decide/);
  await it.enter("Width (m)", "85");
  await it.shows(
    ".notice.error",
    /^85 m is larger than the whole plan; for centimetres, write 85 cm/,
  );
  await it.enter("Width (m)", "0,6");
  await it.shows(".notice", "");

  await it.click("Scale");
  await it.drag([30, 440], [90, 440]);
  await it.enter("Length of the line (m)", "75");
  await it.says("Is that right?", /^With 75 m, the whole plan is 1,\d{3}(\.\d+)? m wide/);
  await it.click("I meant 75 cm");
  await it.shows(HEADLINE, FITS);
  await it.enter("Whole width (m)", "100");
  await it.shows(HEADLINE, /^It fits: 33\.\d+ m$/);
});

pageTest("the ends are dragged and turned, and every leg has its direction", async (it) => {
  await it.click("Floor plan");
  await it.shows(HEADLINE, FITS);
  await it.shows(".caption", /^The tightest spot leaves/);
  await it.enter("Margin (m)", "0");
  await it.drag([40, 328], [56, 316]);
  const [x, y] = (await it.field("To (degrees optional)").inputValue()).split(",").map(Number);
  assert.ok(Math.abs((x ?? 0) - 7.9) < 0.03 && Math.abs((y ?? 0) - 5.8) < 0.03);
  await it.enter("Length (m)", "1.6");
  await it.page.locator(".from .handle").hover({ force: true });
  await it.page.mouse.down();
  const east = await it.point([228, 200]);
  await it.page.mouse.move(east.x, east.y);
  await it.page.mouse.up();
  await it.shows(HEADLINE, FITS);
  assert.equal(await it.field("From (x, y, degrees)").inputValue(), "1.2,1.5,0");
  const legs = await it.page.locator(".legs button").allTextContents();
  assert.ok(legs.length > 3);
  for (const leg of legs) assert.match(leg, /^(turn|carry .* towards the (top|right|bottom|left))/);
  assert.ok(legs.some((leg) => leg.includes("towards the top")));
  assert.ok(
    await it.page.locator(".legs").evaluate((list) => list.scrollHeight <= list.clientHeight),
  );
  await it.click("Next leg");
  await it.shows(".caption", /^(Carry|Turn)/);
  assert.equal(await it.page.locator(".body.moving").count(), 1);
});

pageTest("each kind of vehicle gets its verdict, and keeps its fields", async (it) => {
  await it.click("Floor plan");
  await fill(it, { "Margin (m)": "0", "Width (m)": "1.3" });
  await it.says("It cannot fit", /^It is stopped at x [123].*lacks about 20 cm/);
  await it.click("footprint");
  const corners = it.page.getByLabel(/^Corners/);
  await corners.fill("[[0,0],[0.5,0.5],[0.5,0],[0,0.5]]");
  await corners.blur();
  await it.says("Not solved", /cross/);
  await corners.fill("[[0.4,0.2],[-0.2,0.2],[-0.2,-0.2],[0.4,-0.2]]");
  await corners.blur();
  await it.choose("Drive", "axis");
  await fill(it, { "Turn radius (m)": "50 cm", "Reverse cost (× length)": "3" });
  await it.shows(".legs", /steering/);
  assert.match(await it.download("text"), /--turn-radius 0.5 --reverse-cost 3 /);
  await it.choose("Drive", "any");
  await it.shows(HEADLINE, FITS);

  await it.click("cart");
  await fill(it, { "Width (m)": "0.85", "Turn radius (m)": "3" });
  await it.choose("Drive", "forward");
  await it.says("None found", /proves nothing/);
  await it.shows(".side", /It gets through if it (is carried|can reverse)/);
  assert.doesNotMatch(await it.page.locator("main").innerText(), /turn_radius|at a cost/);
  assert.ok(await it.button("Search longer").isVisible());

  await it.click("carried load");
  await it.reload();
  assert.equal(await it.field("Width (m)").inputValue(), "1.3");
  await it.click("footprint");
  await it.choose("Drive", "axis");
  assert.equal(await it.field("Turn radius (m)").inputValue(), "0.5");
  assert.match(await corners.inputValue(), /^\[\[0.4,0.2\]/);
});

pageTest("a plan is saved as a link, as text and as a picture, beside the puzzle", async (it) => {
  await it.click("stuck", "Floor plan");
  await fill(it, { "Margin (m)": "0", "Length (m)": "1.7" });
  const [link, text, svg] = [await it.link(), await it.download("text"), await it.download("SVG")];
  assert.ok(link.length < 1000);
  const ends = { from: { x: 1.2, y: 1.5, yaw: 90 }, to: { x: 8.2, y: 6.2, yaw: 0 } };
  assert.ok(
    solve(text, { resolution: 0.025, cart: { length: 1.7, width: 0.85 }, drive: "free", ...ends })
      .reachable,
  );
  for (const [name, content] of Object.entries({ "puzzle.txt": text, "puzzle.svg": svg })) {
    await it.enter("Length (m)", "1");
    await it.click("Solve");
    await it.says("No route");
    await it.drop({ [name]: content });
    await it.shows(HEADLINE, FITS);
    assert.equal(await it.link(), link);
  }
});

exampleTest(
  "a large picture is reduced with no line lost, and a bad one is refused",
  async (it) => {
    await it.drop({ "plan.pdf": "%PDF-1.7\n1,2;3" });
    await it.shows(".notice.error", /^plan.pdf: the page cannot read a PDF: take a screenshot/);
    await it.drop({
      "map.pgm": Buffer.concat([Buffer.from("P5 1100 2 255\n"), Buffer.alloc(2200, 254)]),
    });
    await it.says("Set the scale");
    assert.ok(await it.field("Faintest grey of a wall").isVisible());

    await it.pick("Open a picture…", "flat.png", await picture(it, 600), "image/png");
    await it.page.locator('[aria-label="Floor plan, 1000 by 1600"]').waitFor();
    await it.enter("Whole width (m)", "2");
    assert.match(await it.download("text"), /^#+\.+#+\.+#{4,8}\.+#+$/m);

    await it.drop({ "map.yaml": "image: map.pgm", "map.pgm": "P2 3 2 255 0 255 255 255 255 255" });
    await it.shows(".notice.error", /^map.yaml: the page takes only a ROS map's image/);
    assert.equal(await it.board.getAttribute("aria-label"), "Floor plan, 2 by 3");

    await it.drop({ "broken.png": "not a picture" });
    await it.shows(".notice.error", /^broken.png: the browser cannot read this picture/);
    /** @type {(width: number) => Promise<Buffer>} */
    const strip = async (width) => {
      const address = await it.page.evaluate(
        (width) =>
          Object.assign(document.createElement("canvas"), { width, height: 8 }).toDataURL(),
        width,
      );
      return Buffer.from(address.replace(/.*,/, ""), "base64");
    };
    await it.drop({ "wide.png": await strip(16_385) });
    await it.shows(".notice.error", /16385x8, but may have at most 16,384 pixels a side/);
    await it.drop({ "wide.png": await strip(16_384) });
    await it.page.locator('[aria-label="Floor plan, 1 by 2048"]').waitFor();
    await it.drop({ "flat.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="4"/>' });
    await it.page.locator('[aria-label="Floor plan, 1024 by 2048"]').waitFor();
  },
);
