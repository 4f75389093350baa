// The other stylesheet fetches fonts from the internet.
import "survey-core/survey-core.fontless.css";

import { Model } from "survey-core";
import { renderSurvey } from "survey-js-ui";

import { readInput, root } from "./page.js";

const survey = new Model(readInput());
survey.lazyRenderEnabled = true;
renderSurvey(survey, root);
