import "./styles/base.css";
import "./styles/layout.css";
import "./styles/narrow.css";
import "./styles/overlays.css";
import "./styles/controls.css";
import "./styles/cards.css";
import "./styles/board.css";
import "./styles/plan.css";
import "./styles/level.css";

import { render } from "preact";

import { App } from "./App";
import { followAddress } from "./state/address";
import { listenForInput } from "./state/input";

await followAddress();
listenForInput();
document.querySelector("#waiting")?.remove();
render(<App />, document.querySelector("#app") ?? document.body);
