# Two replicas that each clone the contracts, at https://docs.example.com/catalog/.
#
#   kubectl create secret generic eventbook \
#     --from-literal=EVENTBOOK_OIDC_CLIENT_SECRET=... \
#     --from-literal=EVENTBOOK_SESSION_SECRET="$(openssl rand -hex 32)" \
#     --from-literal=EVENTBOOK_API_TOKEN="$(openssl rand -hex 32)"
#   kubectl create secret generic eventbook-git \
#     --from-literal=credentials=https://eventbook:TOKEN@git.example.com
apiVersion: apps/v1
kind: Deployment
metadata:
  name: eventbook
spec:
  replicas: 2
  selector:
    matchLabels: {app: eventbook}
  template:
    metadata:
      labels: {app: eventbook}
    spec:
      automountServiceAccountToken: false
      # Kubernetes would add EVENTBOOK_ variables of its own.
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, runAsUser: 10001, fsGroup: 10001}
      containers:
        - name: eventbook
          image: registry.example.com/eventbook:v1.0.0
          args: [serve, "https://git.example.com/platform/contracts.git"]
          envFrom:
            - secretRef: {name: eventbook}
          env:
            - {name: EVENTBOOK_BASE_URL, value: "https://docs.example.com/catalog/"}
            - {name: EVENTBOOK_LOG_FORMAT, value: json}
            - {name: EVENTBOOK_AUTH, value: oidc}
            - {name: EVENTBOOK_OIDC_ISSUER, value: "https://login.example.com"}
            - {name: EVENTBOOK_OIDC_CLIENT_ID, value: eventbook}
            - {name: EVENTBOOK_ALLOW_GROUP, value: engineering}
            - {name: GIT_CONFIG_COUNT, value: "1"}
            - {name: GIT_CONFIG_KEY_0, value: credential.helper}
            # The store helper may only read: the secret is mounted read-only.
            - {name: GIT_CONFIG_VALUE_0, value: '!f() { test "$1" != get || git credential-store --file /etc/git/credentials get; }; f'}
          ports:
            - {name: http, containerPort: 8080}
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: home, mountPath: /home/eventbook}
            - {name: tmp, mountPath: /tmp}
            - {name: git, mountPath: /etc/git, readOnly: true}
      volumes:
        - {name: home, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
        - name: git
          secret: {secretName: eventbook-git}
---
apiVersion: v1
kind: Service
metadata:
  name: eventbook
spec:
  selector: {app: eventbook}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: eventbook
spec:
  tls:
    - {hosts: [docs.example.com], secretName: docs-tls}
  rules:
    - host: docs.example.com
      http:
        paths:
          - path: /catalog
            pathType: Prefix
            backend:
              service: {name: eventbook, port: {name: http}}
