# For `promtool test rules`. A value is a minute's, and a case with no exp_alerts must be quiet.
rule_files: [../../deploy/prometheus/alerts.yaml]
tests:
  - name: One node goes, and then the other, beside a second world and another program
    interval: 1m
    input_series:
      - series: up{job="farfield", instance="a"}
        values: 1x9 0x30
      - series: up{job="farfield", instance="b"}
        values: 1x19 0x20
      - series: up{job="farfield-staging", instance="c"}
        values: 1x40
      - series: up{job="mail", instance="d"}
        values: 0x40
    alert_rule_test:
      - { alertname: FarfieldNodeDown, eval_time: 14m }
      - alertname: FarfieldNodeDown
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, job: farfield, instance: a }
            exp_annotations:
              summary: a does not answer.
              description: The other nodes have its clients. Read its log.
      - { alertname: FarfieldDown, eval_time: 21m }
      - alertname: FarfieldDown
        eval_time: 22m
        exp_alerts:
          - exp_labels: { severity: critical, job: farfield }
            exp_annotations:
              summary: No node of farfield answers.
              description: Read the last lines of a node's log, which say why it stopped or will not start.
      - { alertname: FarfieldNodeDown, eval_time: 22m }

  - name: A world's last target vanishes
    interval: 1m
    input_series:
      - series: up{job="farfield", instance="a"}
        values: 1x9 stale
    alert_rule_test:
      - { alertname: FarfieldDown, eval_time: 11m }
      - alertname: FarfieldDown
        eval_time: 12m
        exp_alerts:
          - exp_labels: { severity: critical, job: farfield }
            exp_annotations:
              summary: No node of farfield answers.
              description: Read the last lines of a node's log, which say why it stopped or will not start.
      - { alertname: FarfieldNotScraped, eval_time: 1h }

  - name: No job has the name
    interval: 1m
    input_series:
      - series: up{job="game", instance="a"}
        values: 1x20
    alert_rule_test:
      - alertname: FarfieldNotScraped
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Prometheus has no job with "farfield" in its name.
              description: Add or rename the job. Until then, nothing says that a world is down.

  - name: Three restarts, and two
    interval: 1m
    input_series:
      - series: process_start_time_seconds{job="farfield", instance="a"}
        values: 1 2 3 4x40
      - series: process_start_time_seconds{job="farfield", instance="b"}
        values: 1 2 3x40
      - series: process_start_time_seconds{job="mail", instance="c"}
        values: 1+1x40
    alert_rule_test:
      - alertname: FarfieldRestarting
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: warning, job: farfield, instance: a }
            exp_annotations:
              summary: a has restarted 3 times in half an hour.
              description: Read its log. If it was killed for memory, lower --memory-mib or raise its limit.
      - { alertname: FarfieldRestarting, eval_time: 40m }

  - name: One node takes no edits, and then neither
    interval: 1m
    input_series:
      - series: farfield_ready{job="farfield", instance="a"}
        values: 1x9 0x30
      - series: farfield_ready{job="farfield", instance="b"}
        values: 1 0 1x17 0x20
      - series: farfield_ready{job="farfield-staging", instance="c"}
        values: 1x40
    alert_rule_test:
      - { alertname: FarfieldNodeNotReady, eval_time: 14m }
      - alertname: FarfieldNodeNotReady
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, job: farfield, instance: a }
            exp_annotations:
              summary: a takes no edits, though other nodes do.
              description: Its log gives the cause. After a restore or a long cut, restart it.
      - { alertname: FarfieldTakesNoEdits, eval_time: 20m }
      - alertname: FarfieldTakesNoEdits
        eval_time: 21m
        exp_alerts:
          - exp_labels: { severity: critical, job: farfield }
            exp_annotations:
              summary: No node of farfield takes edits.
              description: The disk is full or failing, or the database is lost. The log gives the cause.
      - { alertname: FarfieldNodeNotReady, eval_time: 21m }

  - name: One node sticks, another is scraped a little earlier, and a second world is larger
    interval: 1m
    input_series:
      - series: farfield_head_sequence{job="farfield", instance="a"}
        values: 100+100x9 1000x20
      - series: farfield_head_sequence{job="farfield", instance="b"}
        values: 100+100x30
      - series: farfield_head_sequence{job="farfield", instance="c"}
        values: 80+100x30
      - series: farfield_head_sequence{job="farfield-staging", instance="d"}
        values: 9000x30
    alert_rule_test:
      - { alertname: FarfieldNodeBehind, eval_time: 15m }
      - alertname: FarfieldNodeBehind
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: warning, job: farfield, instance: a }
            exp_annotations:
              summary: a is over a minute behind the newest edit.
              description: Its players see an old world. Check its way to the database.

  - name: A node stops hearing the other, beside a world of one node
    interval: 1m
    input_series:
      - series: farfield_other_nodes{job="farfield", instance="a"}
        values: 1x9 0x20
      - series: farfield_other_nodes{job="farfield", instance="b"}
        values: 1x30
      - series: farfield_other_nodes{job="farfield-staging", instance="c"}
        values: 0x30
    alert_rule_test:
      - { alertname: FarfieldPresenceSplit, eval_time: 14m }
      - alertname: FarfieldPresenceSplit
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, job: farfield, instance: a }
            exp_annotations:
              summary: a does not hear all the other nodes.
              description: Players on different nodes cannot see each other. Check NATS, and each node's --nats.

  - name: One error of the server's, among many of clients'
    interval: 1m
    input_series:
      - series: farfield_refusals_total{job="farfield", instance="a", via="http", code="storage"}
        values: 0x9 1x20
      - series: farfield_refusals_total{job="farfield", instance="a", via="stream", code="rate_limited"}
        values: 0+100x30
    alert_rule_test:
      - { alertname: FarfieldErrors, eval_time: 9m }
      - alertname: FarfieldErrors
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, job: farfield, instance: a, code: storage }
            exp_annotations:
              summary: a has answered with storage errors.
              description: The log has each cause. If it names damage, run `farfield log verify`.
      - { alertname: FarfieldErrors, eval_time: 25m }

  - name: 15% of commits are slow, 5% are, and there are none
    interval: 1m
    input_series:
      - series: farfield_commit_seconds_bucket{job="farfield", instance="a", le="0.25"}
        values: 0+85x30
      - series: farfield_commit_seconds_bucket{job="farfield", instance="a", le="0.5"}
        values: 0+100x30
      - series: farfield_commit_seconds_bucket{job="farfield", instance="a", le="+Inf"}
        values: 0+100x30
      - series: farfield_commit_seconds_bucket{job="farfield", instance="b", le="0.25"}
        values: 0+95x30
      - series: farfield_commit_seconds_bucket{job="farfield", instance="b", le="0.5"}
        values: 0+100x30
      - series: farfield_commit_seconds_bucket{job="farfield", instance="b", le="+Inf"}
        values: 0+100x30
      - series: farfield_commit_seconds_bucket{job="farfield", instance="c", le="0.25"}
        values: 0x30
      - series: farfield_commit_seconds_bucket{job="farfield", instance="c", le="+Inf"}
        values: 0x30
    alert_rule_test:
      - { alertname: FarfieldSlowEdits, eval_time: 10m }
      - alertname: FarfieldSlowEdits
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, job: farfield, instance: a }
            exp_annotations:
              summary: A tenth of the commits on a take over 250 ms.
              description: The disk or the database is the limit. More nodes will not help.

  - name: Slow chunks with a queue, slow chunks with none, and a queue with fast chunks
    interval: 1m
    input_series:
      - series: farfield_chunk_seconds_bucket{job="farfield", instance="a", le="1"}
        values: 0+40x30
      - series: farfield_chunk_seconds_bucket{job="farfield", instance="a", le="2.5"}
        values: 0+100x30
      - series: farfield_chunk_seconds_bucket{job="farfield", instance="a", le="+Inf"}
        values: 0+100x30
      - series: farfield_queue_length{job="farfield", instance="a", queue="chunk_turns"}
        values: 9x30
      - series: farfield_chunk_seconds_bucket{job="farfield", instance="b", le="1"}
        values: 0+40x30
      - series: farfield_chunk_seconds_bucket{job="farfield", instance="b", le="2.5"}
        values: 0+100x30
      - series: farfield_chunk_seconds_bucket{job="farfield", instance="b", le="+Inf"}
        values: 0+100x30
      - series: farfield_queue_length{job="farfield", instance="b", queue="chunk_turns"}
        values: 0x30
      - series: farfield_chunk_seconds_bucket{job="farfield", instance="c", le="1"}
        values: 0+60x30
      - series: farfield_chunk_seconds_bucket{job="farfield", instance="c", le="2.5"}
        values: 0+100x30
      - series: farfield_chunk_seconds_bucket{job="farfield", instance="c", le="+Inf"}
        values: 0+100x30
      - series: farfield_queue_length{job="farfield", instance="c", queue="chunk_turns"}
        values: 9x30
    alert_rule_test:
      - { alertname: FarfieldSlowChunks, eval_time: 10m }
      - alertname: FarfieldSlowChunks
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, job: farfield, instance: a }
            exp_annotations:
              summary: Half of the chunks on a take over a second.
              description: Generation is short of CPU. If the cache is full and misses rise, raise --cache-mib. Otherwise add cores or nodes, or lower --max-view.

  - name: As many skipped ticks among ten watchers, a thousand and none
    interval: 1m
    input_series:
      - series: farfield_presence_skipped_total{job="farfield", instance="a"}
        values: 0+1200x30
      - series: farfield_watchers{job="farfield", instance="a"}
        values: 10x30
      - series: farfield_presence_skipped_total{job="farfield", instance="b"}
        values: 0+1200x30
      - series: farfield_watchers{job="farfield", instance="b"}
        values: 1000x30
      - series: farfield_presence_skipped_total{job="farfield", instance="c"}
        values: 0+1200x30
      - series: farfield_watchers{job="farfield", instance="c"}
        values: 0x30
    alert_rule_test:
      - { alertname: FarfieldPresenceSkipping, eval_time: 10m }
      - alertname: FarfieldPresenceSkipping
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, job: farfield, instance: a }
            exp_annotations:
              summary: Watchers on a each miss over a tick a second.
              description: Clients are slow, or the node is too busy to send. If its CPU is full, add cores or a node.

  - name: Clients' memory fills
    interval: 1m
    input_series:
      - series: farfield_held_bytes{job="farfield", instance="a"}
        values: 65x19 72x20
      - series: farfield_held_bytes_limit{job="farfield", instance="a"}
        values: 100x40
    alert_rule_test:
      - { alertname: FarfieldMemoryShort, eval_time: 29m }
      - alertname: FarfieldMemoryShort
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning, job: farfield, instance: a }
            exp_annotations:
              summary: Clients hold 72% of their memory on a.
              description: Raise the node's memory, or --memory-mib if you set it, or add a node.

  - name: One port's seats fill, while many only stand at the other
    interval: 1m
    input_series:
      - series: farfield_seats{job="farfield", instance="a", port="stream", holder="player"}
        values: 35x19 45x20
      - series: farfield_seats{job="farfield", instance="a", port="stream", holder="no_token"}
        values: 30x40
      - series: farfield_seats{job="farfield", instance="a", port="http", holder="standing"}
        values: 90x40
      - series: farfield_seats_limit{job="farfield", instance="a"}
        values: 100x40
    alert_rule_test:
      - { alertname: FarfieldSeatsShort, eval_time: 29m }
      - alertname: FarfieldSeatsShort
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning, job: farfield, instance: a, port: stream }
            exp_annotations:
              summary: 75% of the stream seats on a are taken.
              description: Raise --max-connections and the limit on open files, or add a node.

  - name: Held back all along for disk and for time, and briefly for memory
    interval: 1m
    input_series:
      - series: farfield_held_back_total{job="farfield", instance="a", resource="disk"}
        values: 0+1x40
      - series: farfield_held_back_total{job="farfield", instance="a", resource="time"}
        values: 0+1x40
      - series: farfield_held_back_total{job="farfield", instance="a", resource="memory"}
        values: 0+1x9 9x30
    alert_rule_test:
      - { alertname: FarfieldHoldingBack, eval_time: 30m }
      - alertname: FarfieldHoldingBack
        eval_time: 35m
        exp_alerts:
          - exp_labels: { severity: warning, job: farfield, instance: a, resource: disk }
            exp_annotations:
              summary: a has held accounts back for disk for half an hour.
              description: The log names the account. If it is an honest one, raise that resource's limit.
