# Give each world a job of its own, with "farfield" in its name, and scrape each node directly.
# A critical alert means that players cannot play or edit. A warning can wait for the morning.
groups:
  - name: farfield
    rules:
      - alert: FarfieldDown
        # A world whose targets have all gone, as pods do, is remembered for a day.
        expr: |
          group by (job) (last_over_time(up{job=~".*farfield.*"}[1d]))
            unless on (job) up == 1
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "No node of {{ $labels.job }} answers."
          description: Read the last lines of a node's log, which say why it stopped or will not start.

      - alert: FarfieldNotScraped
        expr: absent_over_time(up{job=~".*farfield.*"}[1d])
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Prometheus has no job with "farfield" in its name.
          description: Add or rename the job. Until then, nothing says that a world is down.

      - alert: FarfieldNodeDown
        expr: up{job=~".*farfield.*"} == 0 and on (job) up == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} does not answer."
          description: The other nodes have its clients. Read its log.

      - alert: FarfieldRestarting
        expr: changes(process_start_time_seconds{job=~".*farfield.*"}[30m]) >= 3
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has restarted {{ $value }} times in half an hour."
          description: Read its log. If it was killed for memory, lower --memory-mib or raise its limit.

      - alert: FarfieldTakesNoEdits
        expr: max by (job) (farfield_ready) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "No node of {{ $labels.job }} takes edits."
          description: The disk is full or failing, or the database is lost. The log gives the cause.

      - alert: FarfieldNodeNotReady
        expr: farfield_ready == 0 and on (job) farfield_ready == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} takes no edits, though other nodes do."
          description: Its log gives the cause. After a restore or a long cut, restart it.

      - alert: FarfieldNodeBehind
        # An earlier head, since nodes are not scraped at one moment.
        expr: |
          farfield_head_sequence
            < on (job) group_left () max by (job) (farfield_head_sequence offset 1m)
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is over a minute behind the newest edit."
          description: Its players see an old world. Check its way to the database.

      - alert: FarfieldPresenceSplit
        expr: |
          farfield_other_nodes + 1
            < on (job) group_left () count by (job) (farfield_other_nodes)
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} does not hear all the other nodes."
          description: Players on different nodes cannot see each other. Check NATS, and each node's --nats.

      - alert: FarfieldErrors
        expr: |
          sum by (job, instance, code) (increase(farfield_refusals_total{code=~"internal|storage"}[10m])) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has answered with {{ $labels.code }} errors."
          description: The log has each cause. If it names damage, run `farfield log verify`.

      - alert: FarfieldSlowEdits
        expr: |
          histogram_quantile(0.9, sum by (job, instance, le) (rate(farfield_commit_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "A tenth of the commits on {{ $labels.instance }} take over 250 ms."
          description: The disk or the database is the limit. More nodes will not help.

      - alert: FarfieldSlowChunks
        # A slow client's chunks are late too, but they do not queue for a turn.
        expr: |
          histogram_quantile(0.5, sum by (job, instance, le) (rate(farfield_chunk_seconds_bucket[5m]))) > 1
            and on (job, instance) avg_over_time(farfield_queue_length{queue="chunk_turns"}[5m]) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Half of the chunks on {{ $labels.instance }} take over a second."
          description: >-
            Generation is short of CPU. If the cache is full and misses rise, raise --cache-mib.
            Otherwise add cores or nodes, or lower --max-view.

      - alert: FarfieldPresenceSkipping
        expr: rate(farfield_presence_skipped_total[5m]) / (farfield_watchers > 0) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Watchers on {{ $labels.instance }} each miss over a tick a second."
          description: Clients are slow, or the node is too busy to send. If its CPU is full, add cores or a node.

      - alert: FarfieldMemoryShort
        # The last quarter is kept for tokens, so clients with none are refused from 75%.
        expr: farfield_held_bytes / farfield_held_bytes_limit > 0.7
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Clients hold {{ $value | humanizePercentage }} of their memory on {{ $labels.instance }}."
          description: Raise the node's memory, or --memory-mib if you set it, or add a node.

      - alert: FarfieldSeatsShort
        expr: |
          sum by (job, instance, port) (farfield_seats{holder!="standing"})
            / on (job, instance) group_left () farfield_seats_limit > 0.7
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value | humanizePercentage }} of the {{ $labels.port }} seats on {{ $labels.instance }} are taken."
          description: Raise --max-connections and the limit on open files, or add a node.

      - alert: FarfieldHoldingBack
        # Not for time, since a busy account only runs at a lower priority.
        expr: rate(farfield_held_back_total{resource!="time"}[5m]) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has held accounts back for {{ $labels.resource }} for half an hour."
          description: The log names the account. If it is an honest one, raise that resource's limit.
