// What a coding agent asks with its own question tool: three questions, whose options have previews.

const TOPICS = [
  ["Storage", "Where should sessions be kept?", ["Postgres", "Redis", "A signed cookie"]],
  ["Layout", "How should the settings page be laid out?", ["Tabs", "One long page", "A sidebar"]],
  ["Errors", "What should a failed request return?", ["Problem details", "A plain message", "An error code"]],
] as const;

function preview(label: string): string {
  const code = `export const choice = {\n  name: "${label}",\n  retries: 3,\n};`;
  return `## ${label}\n\nThis changes **two files**:\n\n- \`config.ts\`\n- \`server.ts\`\n\n\`\`\`ts\n${code}\n\`\`\``;
}

export function questionnaire(): unknown {
  const option = (label: string) => ({ label, description: `Go with ${label.toLowerCase()}`, preview: preview(label) });
  return {
    questions: TOPICS.map(([header, question, labels]) => ({
      header,
      question,
      multiSelect: false,
      options: labels.map(option),
    })),
  };
}
