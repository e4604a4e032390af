{{- if .Values.ingress.host -}}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "farfield.metadata" (list . "node" "") | nindent 2 }}
  annotations: {{ toJson .Values.ingress.annotations }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  tls:
    - hosts: [{{ quote .Values.ingress.host }}]
      secretName: {{ quote .Values.ingress.tlsSecret }}
  rules:
    - host: {{ quote .Values.ingress.host }}
      http:
        # These leave out /metrics and /readyz, which need no token.
        paths:
          {{- range $path, $type := dict "/" "Exact" "/v1" "Prefix" }}
          - path: {{ $path }}
            pathType: {{ $type }}
            backend:
              service:
                name: {{ include "farfield.name" $ }}
                port: { name: http }
          {{- end }}
{{- end }}
