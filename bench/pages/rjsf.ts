// The core theme, which is the lightest, comes with no stylesheet.

import Form from "@rjsf/core";
import validator from "@rjsf/validator-ajv8";
import { createElement } from "react";
import { createRoot } from "react-dom/client";

import type { SchemaForm } from "../inputs/json-schema.js";
import { readInput, root } from "./page.js";

createRoot(root).render(createElement(Form, { ...(readInput() as SchemaForm), validator }));
