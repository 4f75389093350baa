import { validateAnswers } from "askpanel";

const set = { specVersion: "0.1.0", asks: [{ id: "pods", type: "ask_number", prompt: "How many?", spec: { max: 8 } }] };
const { errors } = await validateAnswers(set, [{ id: "pods", type: "ask_number", status: "answered", value: 12 }]);

console.log(errors); // [{ path: "/0/value", message: 'ask "pods": Enter 8 or less.' }]
