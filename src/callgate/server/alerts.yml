# Prometheus rules for Callgate. Every replica reports the whole store, so these take `max`, never `sum`,
# over instances. The thresholds are starting points.
groups:
  - name: callgate-figures
    rules:
      - record: tool:callgate_calls:increase10m
        expr: sum by (job, tool, version) (max by (job, tool, version, status) (increase(callgate_calls_total[10m])))
      - record: tool_code:callgate_call_errors:increase10m
        expr: max by (job, tool, version, code) (increase(callgate_call_errors_total[10m]))

  - name: callgate-alerts
    rules:
      - alert: CallgateUnknownWrite
        expr: max by (job, tool) (callgate_oldest_unknown_write_age_seconds) > 300
        labels: {severity: critical}
        annotations:
          summary: "A write of {{ $labels.tool }} has been unknown for over 5 minutes."
          description: Check the downstream, then settle it on the console's attention page.

      - alert: CallgateFlaggedWrite
        expr: max by (job) (callgate_flagged_writes) > 0
        labels: {severity: critical}
        annotations:
          summary: A write is overdue, or had a late result.
          description: Its evidence is on the console's attention page.

      - alert: CallgatePlanNeedsAttention
        expr: max by (job) (callgate_plans_needing_attention) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A plan has stopped half way.
          description: Retry or abort it on the console's attention page.

      - alert: CallgateNotScraped
        expr: absent(callgate_tasks_total)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No Callgate server gives its metrics, so no other alert can fire.
          description: Check the servers, their store and the scraper's key.

      - alert: CallgateToolFailing
        expr: |
          sum by (job, tool, version) (
            tool_code:callgate_call_errors:increase10m{code=~"TIMEOUT|UNAVAILABLE|CIRCUIT_OPEN|OUTCOME_UNKNOWN|INTERNAL_ERROR"}
          ) / (tool:callgate_calls:increase10m >= 20) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Over 5% of calls to {{ $labels.tool }} v{{ $labels.version }} meet a fault."

      - alert: CallgateOverSla
        expr: |
          max by (job, tool, version) (increase(callgate_calls_over_sla_total[10m]))
            / (max by (job, tool, version) (increase(callgate_call_duration_seconds_count[10m])) >= 20) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The P95 of {{ $labels.tool }} v{{ $labels.version }} is over its sla."

      - alert: CallgateDownstreamErrors
        expr: |
          sum by (job, system) (
            max by (job, system, tool, version) (increase(callgate_downstream_errors_total[10m]))
          ) > 20
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The system {{ $labels.system }} failed over 20 attempts in 10 minutes."

      - alert: CallgateInvalidArguments
        expr: |
          sum by (job, tool, version) (
            tool_code:callgate_call_errors:increase10m{code=~"MALFORMED_ARGUMENTS|INVALID_ARGUMENTS|TOO_LARGE"}
          ) / (tool:callgate_calls:increase10m >= 20) > 0.2
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Over 20% of calls to {{ $labels.tool }} v{{ $labels.version }} fail validation."
          description: Look for a change of model, prompt or schema.

      - alert: CallgatePermissionDenials
        expr: |
          sum by (job, tool, version) (tool_code:callgate_call_errors:increase10m{code="PERMISSION_DENIED"})
            / (tool:callgate_calls:increase10m >= 20) > 0.1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Over 10% of calls to {{ $labels.tool }} v{{ $labels.version }} are denied."
          description: Look for a lost role, or for prompt injection.

      - alert: CallgateDuplicates
        expr: |
          max by (job, tool, version) (increase(callgate_duplicates_total[10m]))
            / (tool:callgate_calls:increase10m >= 20) > 0.2
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Over 20% of calls to {{ $labels.tool }} v{{ $labels.version }} repeat an earlier write."

      - alert: CallgateRejections
        expr: |
          max by (job, tool, version) (increase(callgate_decisions_total{decision="rejected"}[1h])) / (
            sum by (job, tool, version) (max by (job, tool, version, decision) (increase(callgate_decisions_total[1h])))
            >= 10
          ) > 0.3
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Approvers reject over 30% of calls to {{ $labels.tool }} v{{ $labels.version }}."
