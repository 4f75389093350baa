<script lang="ts">
  import "askpanel/element";
  import type { Answer, AskSet, Submission } from "askpanel";

  let { request, answers = $bindable() }: { request: AskSet; answers?: Answer[] } = $props();
</script>

<ask-panel {request} {answers} readonly={!!answers} onask-submit={(event: Submission) => (answers = event.answers)}></ask-panel>
