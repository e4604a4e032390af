apiVersion: v1
kind: Service
metadata:
  {{- include "farfield.metadata" (list . "node" "") | nindent 2 }}
  annotations: {{ toJson .Values.service.annotations }}
spec:
  selector:
    {{- include "farfield.selector" (list . "node") | nindent 4 }}
  ports:
    - { name: stream, port: 7400, targetPort: stream }
    - { name: http, port: 7480, targetPort: http }
