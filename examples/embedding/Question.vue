<script setup lang="ts">
import "askpanel/element";
import type { Answer, AskSet } from "askpanel";

defineProps<{ request: AskSet }>();
const answers = defineModel<Answer[]>();
</script>

<template>
  <ask-panel :request :answers :readonly="!!answers" @ask-submit="answers = $event.answers" />
</template>
