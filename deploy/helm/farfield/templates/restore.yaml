{{- if .Values.restore -}}
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "farfield.metadata" (list . "restore" (printf "-restore-%d" .Release.Revision)) | nindent 2 }}
spec:
  # A folder is refused until its server has stopped.
  backoffLimit: 4
  activeDeadlineSeconds: {{ int .Values.backup.deadlineSeconds }}
  template:
    metadata:
      labels:
        {{- include "farfield.selector" (list . "restore") | nindent 8 }}
    spec:
      {{- include "farfield.pod" . | nindent 6 }}
        {{- include "farfield.backupsVolume" . | nindent 8 }}
      restartPolicy: Never
      containers:
        - name: restore
          {{- include "farfield.container" . | nindent 10 }}
            - { name: backups, mountPath: /backups, readOnly: true }
          args: [restore, --replace, "--from=/backups/{{ .Values.restore }}"]
          env:
            {{- include "farfield.world" . | nindent 12 }}
          resources: {{ toJson .Values.backup.resources }}
{{- end }}
