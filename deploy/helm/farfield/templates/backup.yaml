{{- if .Values.backup.enabled -}}
apiVersion: batch/v1
kind: CronJob
metadata:
  {{- include "farfield.metadata" (list . "backup" "-backup") | nindent 2 }}
spec:
  schedule: {{ quote .Values.backup.schedule }}
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  suspend: {{ or (not (empty .Values.restore)) (eq (int .Values.nodes) 0) }}
  jobTemplate:
    spec:
      backoffLimit: 2
      activeDeadlineSeconds: {{ int .Values.backup.deadlineSeconds }}
      template:
        metadata:
          labels:
            {{- include "farfield.selector" (list . "backup") | nindent 12 }}
        spec:
          {{- include "farfield.pod" . | nindent 10 }}
            {{- include "farfield.backupsVolume" . | nindent 12 }}
          restartPolicy: Never
          {{- if not .Values.secrets.database }}
          # SQLite's readers share memory with its writer, so they must be on one machine.
          affinity:
            podAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                - topologyKey: kubernetes.io/hostname
                  labelSelector:
                    matchLabels:
                      {{- include "farfield.selector" (list . "node") | nindent 22 }}
          {{- end }}
          containers:
            - name: backup
              {{- include "farfield.container" . | nindent 14 }}
                - { name: backups, mountPath: /backups }
              command:
                - bash
                - -c
                - {{ include "farfield.literal" (.Files.Get "files/backup.sh") }}
              env:
                {{- include "farfield.world" . | nindent 16 }}
                - { name: KEEP, value: "{{ int .Values.backup.keep }}" }
                - { name: VERIFY, value: "{{ .Values.backup.verify }}" }
              resources: {{ toJson .Values.backup.resources }}
{{- end }}
