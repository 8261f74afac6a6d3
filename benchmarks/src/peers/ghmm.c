// Each of the benchmark's calls, over a batch of sequences, in GHMM.

#include <ghmm/foba.h>
#include <ghmm/model.h>
#include <ghmm/reestimate.h>
#include <ghmm/viterbi.h>
#include <stdlib.h>
#include <string.h>

/** GHMM is given only the transitions that are not zero. */
ghmm_dmodel *create_model(int state_count, int symbol_count, double *start, double *transition, double *emission) {
  int degrees[state_count];
  for (int state = 0; state < state_count; state++) degrees[state] = state_count;
  ghmm_dmodel *model = ghmm_dmodel_calloc(symbol_count, state_count, GHMM_kDiscreteHMM, degrees, degrees);
  model->prior = -1;
  model->pow_lookup = malloc(2 * sizeof(int));
  model->pow_lookup[0] = 1;
  model->pow_lookup[1] = symbol_count;
  for (int from = 0; from < state_count; from++) {
    ghmm_dstate *source = model->s + from;
    source->pi = start[from];
    memcpy(source->b, emission + from * symbol_count, symbol_count * sizeof(double));
    for (int to = 0; to < state_count; to++) {
      ghmm_dstate *target = model->s + to;
      double weight = transition[from * state_count + to];
      if (weight == 0) continue;
      source->out_id[source->out_states] = to;
      target->in_id[target->in_states] = from;
      source->out_a[source->out_states++] = target->in_a[target->in_states++] = weight;
    }
  }
  return model;
}

ghmm_dseq *create_batch(int sequence_count, int *lengths, int *symbols) {
  ghmm_dseq *batch = ghmm_dseq_calloc(sequence_count);
  for (int index = 0; index < sequence_count; symbols += lengths[index++]) {
    size_t byte_count = lengths[index] * sizeof(int);
    batch->seq[index] = memcpy(malloc(byte_count), symbols, byte_count);
    batch->seq_len[index] = lengths[index];
  }
  batch->total_w = sequence_count;
  return batch;
}

double decode_batch(ghmm_dmodel *model, ghmm_dseq *batch) {
  double total = 0, score;
  for (int index = 0, length; index < batch->seq_number; index++, total += score) {
    free(ghmm_dmodel_viterbi(model, batch->seq[index], batch->seq_len[index], &length, &score));
  }
  return total;
}

double compute_log_likelihood(ghmm_dmodel *model, ghmm_dseq *batch) {
  double total = 0, score;
  for (int index = 0; index < batch->seq_number; index++, total += score) {
    ghmm_dmodel_logp(model, batch->seq[index], batch->seq_len[index], &score);
  }
  return total;
}

/** Returns the sum of the first state's posteriors, if `returns_score` is set. */
double compute_posteriors(ghmm_dmodel *model, ghmm_dseq *batch, int returns_score) {
  double total = 0, score;
  for (int index = 0, state_count = model->N; index < batch->seq_number; index++) {
    size_t step_count = batch->seq_len[index];
    double *elements = malloc((2 * state_count + 1) * step_count * sizeof(double)), *scales = elements + 2 * state_count * step_count;
    double **alpha = malloc(2 * step_count * sizeof(double *)), **beta = alpha + step_count;
    for (size_t row = 0; row < 2 * step_count; row++) alpha[row] = elements + row * state_count;
    ghmm_dmodel_forward(model, batch->seq[index], step_count, alpha, scales, &score);
    ghmm_dmodel_backward(model, batch->seq[index], step_count, beta, scales);
    for (size_t element = 0; element < state_count * step_count; element++) elements[element] *= elements[state_count * step_count + element];
    for (size_t step = 0; returns_score && step < step_count; step++) total += alpha[step][0];
    free(alpha);
    free(elements);
  }
  return total;
}

/** The result is valid until the next call. */
ghmm_dmodel *fit_model(ghmm_dmodel *model, ghmm_dseq *batch, int iteration_count) {
  static ghmm_dmodel *fitted;
  if (fitted) ghmm_dmodel_free(&fitted);
  fitted = ghmm_dmodel_copy(model);
  ghmm_dmodel_baum_welch_nstep(fitted, batch, iteration_count, 0);
  return fitted;
}
