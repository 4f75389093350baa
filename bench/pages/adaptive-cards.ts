import "adaptivecards/lib/adaptivecards.css";

import { AdaptiveCard } from "adaptivecards";

import { readInput, root } from "./page.js";

const card = new AdaptiveCard();
card.parse(readInput());
card.render(root);
