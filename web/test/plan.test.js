import assert from "node:assert/strict";

import { pageTest } from "./browser.js";
import { drawPlan } from "./floor-plan.js";

/** @typedef {import("./playground.js").Playground} Playground */

const FITS = /^It fits: [\d.]+ m$/;
const HEADLINE = '.stage[aria-busy="false"] h2';

/** @type {(it: Playground, scale: number) => Promise<Buffer>} */
const picture = async (it, scale) => Buffer.from(await it.page.evaluate(drawPlan, scale), "base64");

pageTest(
  "a picture is dropped, scaled and wiped, and a cart driven through its door",
  async (it) => {
    await it.drop({ "flat.png": await picture(it, 100) });
    await it.says("Set the scale");
    await it.drag([100, 100], [101, 500]);
    await it.enter("Length of the line (m)", "4");
    assert.ok(Math.abs(Number(await it.field("Whole width (m)").inputValue()) - 8) < 0.03);
    await it.enter("Whole width (m)", "8");
    await it.click("cart");
    await it.enter("Length (m)", "1.2");
    await it.enter("Width (m)", "0.7");
    await it.enter("From (x, y, degrees)", "1.525,2.475,0");
    await it.enter("To (degrees optional)", "6.525,2.475");
    await it.says("No route", /^It sticks at x 3\.\d+, y 2\.\d+/);
    assert.notEqual(await it.page.locator(".in-the-way").getAttribute("d"), "");

    await it.click("Wipe thin lines");
    await it.says("It fits: 5 m", /^The tightest spot leaves 7.5 cm, at x [34][.\d]*, y 2.05/);
    await it.shows(".chip", "forward 5 m");
    await it.shows(".tightest text", "7.5 cm");
    await it.click("Undo", "Wipe");
    await it.drag([205, 425], [205, 500], [250, 490], [285, 450], [295, 425]);
    await it.drag([250, 425], [250, 500], [275, 470], [290, 420], [225, 497]);
    await it.shows(HEADLINE, FITS);

    await it.click("Wall");
    await it.drag([190, 400], [310, 400]);
    await it.says("No route");
  },
);

pageTest("the ends are dragged and turned, and the route is played", async (it) => {
  await it.click("Floor plan");
  await it.shows(HEADLINE, FITS);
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
  await it.click("Next leg");
  await it.shows(".caption", /^(Carry|Turn)/);
  assert.equal(await it.page.locator(".body.moving").count(), 1);
});

pageTest("a footprint, a turning radius and a load each get their answer", async (it) => {
  await it.click("Floor plan");
  await it.enter("Width (m)", "1.3");
  await it.says("No route", /^It sticks at/);
  await it.click("footprint");
  const corners = it.page.getByLabel(/^Corners/);
  await corners.fill("[[0,0],[0.5,0.5],[0.5,0],[0,0.5]]");
  await corners.blur();
  await it.says("Not solved", /cross/);
  await corners.fill("[[0.4,0.2],[-0.2,0.2],[-0.2,-0.2],[0.4,-0.2]]");
  await corners.blur();
  await it.choose("Drive", "axis");
  await it.enter("Turn radius (m)", "0.5");
  await it.shows(HEADLINE, FITS);
  await it.shows(".chip", /steering/);
  await it.click("carried load");
  assert.equal(await it.field("Width (m)").inputValue(), "1.3");
});

pageTest("a plan is saved as a link, as text and as a picture, beside the puzzle", async (it) => {
  await it.click("stuck", "Floor plan");
  await it.enter("Length (m)", "1.7");
  const [link, text, svg] = [await it.link(), await it.download("text"), await it.download("SVG")];
  assert.ok(link.length < 1000);
  await it.page.reload();
  assert.equal(await it.link(), link);
  for (const [name, content] of Object.entries({ "puzzle.txt": text, "puzzle.svg": svg })) {
    await it.click("Example", "Solve");
    await it.says("No route");
    await it.drop({ [name]: content });
    await it.shows(HEADLINE, FITS);
    assert.equal(await it.link(), link);
  }
});

pageTest("a large picture is reduced with no line lost, and a bad one is refused", async (it) => {
  await it.click("Floor plan");
  await it.pick("Open a picture…", "flat.png", await picture(it, 600), "image/png");
  await it.says("Set the scale");
  assert.equal(await it.board.getAttribute("aria-label"), "Floor plan, 1000 by 1600");
  await it.enter("Whole width (m)", "2");
  assert.match(await it.download("text"), /^#+\.+#+\.+#{4,8}\.+#+$/m);
  await it.field("Lightest grey of a wall").fill("245");
  await it.settled();
  assert.match(await it.download("text"), /^#{800,}\.+#+$/m);

  await it.drop({ "map.yaml": "image: map.pgm", "map.pgm": "P2 3 2 255 0 255 255 255 255 255" });
  await it.shows(".notice.error", /^map.yaml: the page takes only a ROS map's image/);
  assert.equal(await it.board.getAttribute("aria-label"), "Floor plan, 2 by 3");

  await it.drop({ "broken.png": "not a picture" });
  await it.shows(".notice.error", /^broken.png: the browser cannot read this picture/);
  /** @type {(width: number) => Promise<Buffer>} */
  const strip = async (width) => {
    const address = await it.page.evaluate(
      (width) => Object.assign(document.createElement("canvas"), { width, height: 8 }).toDataURL(),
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
});
