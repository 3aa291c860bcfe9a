import { render } from "preact";
import "../../render/board.css";
import { App } from "./App";
import { followAddress } from "./game/address";
import "./style.css";

followAddress();
render(<App />, document.getElementById("app") ?? document.body);
