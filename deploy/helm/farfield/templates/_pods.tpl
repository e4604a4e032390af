{{/* Text for a container's arguments, in which Kubernetes would expand $(NAME). */}}
{{- define "farfield.literal" -}}
{{ replace "$" "$$" . | toJson }}
{{- end }}

{{/* What every pod has, ending in its list of volumes. */}}
{{- define "farfield.pod" -}}
automountServiceAccountToken: false
# A service named farfield would set FARFIELD_PORT.
enableServiceLinks: false
imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
nodeSelector: {{ toJson .Values.nodeSelector }}
tolerations: {{ toJson .Values.tolerations }}
securityContext:
  runAsNonRoot: true
  seccompProfile: { type: RuntimeDefault }
  # Otherwise each mount would open world.db, which holds the token secret, to the group.
  fsGroupChangePolicy: OnRootMismatch
  {{- range $key, $id := .Values.podSecurityContext }}
  {{ $key }}: {{ int64 $id }}
  {{- end }}
volumes:
  - name: tmp
    emptyDir: {}
  {{- if not .Values.secrets.database }}
  - name: world
    persistentVolumeClaim:
      claimName: {{ .Values.volume.existingClaim | default (printf "%s-world" (include "farfield.name" .)) | quote }}
  {{- end }}
  {{- range $index, $name := .Values.secrets.files }}
  - name: secret-{{ $index }}
    secret:
      secretName: {{ quote $name }}
      defaultMode: 288 # 0440
  {{- end }}
{{- end }}

{{- define "farfield.backupsVolume" -}}
- name: backups
  persistentVolumeClaim:
    claimName: {{ .Values.backup.volume.existingClaim | default (printf "%s-backups" (include "farfield.name" .)) | quote }}
{{- end }}

{{/* What every container has, ending in its list of mounts. */}}
{{- define "farfield.container" -}}
image: {{ required "image: give an image of docker/Dockerfile, such as registry.example/farfield:1" .Values.image | quote }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
volumeMounts:
  - { name: tmp, mountPath: /tmp }
  {{- if not .Values.secrets.database }}
  - { name: world, mountPath: /data }
  {{- end }}
  {{- range $index, $name := .Values.secrets.files }}
  - { name: secret-{{ $index }}, mountPath: /secrets/{{ $name }}, readOnly: true }
  {{- end }}
{{- end }}

{{/* The variables that say where the world is. */}}
{{- define "farfield.world" -}}
{{- with .Values.secrets.database -}}
- name: FARFIELD_DATABASE
  valueFrom:
    secretKeyRef: { name: {{ quote . }}, key: url }
# With the image's value, an empty URL would give each node a world of its own.
- { name: FARFIELD_DATA, value: "" }
{{- else -}}
- { name: FARFIELD_DATA, value: /data/world }
{{- end }}
{{- end }}
