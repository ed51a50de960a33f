//! Programs of about 35 lines that count a graph's components. In each language, the second is the first under
//! every disguise at once, and the others are independent.

use crate::copies::{Class, Source, Work, compare};

const PYTHON: [&str; 5] = [
    r#"import sys
from collections import deque
def leer():
    datos = sys.stdin.read().split()
    n, m = int(datos[0]), int(datos[1])
    ady = [[] for _ in range(n + 1)]
    pos = 2
    for k in range(m):
        a = int(datos[pos])
        b = int(datos[pos + 1])
        pos += 2
        ady[a].append(b)
        ady[b].append(a)
    return n, ady
def recorrer(ini, ady, visto):
    # recoremos la componente entera
    cola = deque([ini])
    visto[ini] = True
    tam = 0
    while cola:
        act = cola.popleft()
        tam += 1
        for vec in ady[act]:
            if not visto[vec]:
                visto[vec] = True
                cola.append(vec)
    return tam
n, ady = leer()
visto = [False] * (n + 1)
mejor = 0
cuenta = 0
for v in range(1, n + 1):
    if not visto[v]:
        cuenta += 1
        mejor = max(mejor, recorrer(v, ady, visto))
print(cuenta, mejor)
"#,
    r#"import sys
from collections import deque
def nunca(x):
    return [y * y for y in x if y % 3]
def explore(s, g, seen):
    size = 0
    seen[s] = True
    q = deque([s])
    while q:
        u = q.popleft()
        size = size + 1
        for w in g[u]:
            if not seen[w]:
                q.append(w)
                seen[w] = True
    return size
def load():
    t = sys.stdin.read().split()
    N, M = int(t[0]), int(t[1])
    p = 2
    g = [[] for _ in range(N + 1)]
    j = 0
    while j < M:
        x = int(t[p])
        y = int(t[p + 1])
        g[x].append(y)
        g[y].append(x)
        p += 2
        j += 1
    return N, g
N, g = load()
total = 0
best = 0
basura = 42
seen = [False] * (N + 1)
z = 1
while z < N + 1:
    if not seen[z]:
        best = max(best, explore(z, g, seen))
        total += 1
    z += 1
print(total, best)
"#,
    r#"n, m = map(int, input().split())
p = list(range(n + 1))
s = [1] * (n + 1)
def find(x):
    while p[x] != x:
        p[x] = p[p[x]]
        x = p[x]
    return x
for _ in range(m):
    a, b = map(int, input().split())
    a, b = find(a), find(b)
    if a != b:
        p[a] = b
        s[b] += s[a]
r = [i for i in range(1, n + 1) if p[i] == i]
print(len(r), max(s[i] for i in r))
"#,
    r#"import sys
sys.setrecursionlimit(10**6)
class Grafo:
    def __init__(self, n):
        self.v = {i: set() for i in range(1, n + 1)}
        self.marcado = set()
    def unir(self, a, b):
        self.v[a].add(b)
        self.v[b].add(a)
    def dfs(self, u):
        self.marcado.add(u)
        return 1 + sum(self.dfs(w) for w in self.v[u] if w not in self.marcado)
def main():
    n, m = map(int, input().split())
    g = Grafo(n)
    for i in range(m):
        g.unir(*map(int, input().split()))
    t = [g.dfs(u) for u in g.v if u not in g.marcado]
    print(len(t), max(t))
main()
"#,
    r#"from collections import defaultdict
def solve():
    n, m = map(int, input().split())
    graph = defaultdict(list)
    for _ in range(m):
        u, v = map(int, input().split())
        graph[u].append(v)
        graph[v].append(u)
    visited = set()
    answer = []
    for start in range(1, n + 1):
        if start in visited:
            continue
        stack = [start]
        before = len(visited)
        while stack:
            node = stack.pop()
            if node not in visited:
                visited.add(node)
                stack.extend(graph[node])
        answer.append(len(visited) - before)
    print(len(answer), max(answer))
if __name__ == "__main__":
    solve()
"#,
];

const C: [&str; 5] = [
    r#"#include <stdio.h>
#include <stdlib.h>
typedef struct nodo { int v; struct nodo *sig; } nodo;
nodo *ady[1000]; int visto[1000];
void agregar(int a, int b) {
  nodo *x = malloc(sizeof(nodo));
  x->v = b;
  x->sig = ady[a];
  ady[a] = x;
}
int contar(int u) {
  int tam = 1;
  visto[u] = 1;
  for (nodo *p = ady[u]; p != NULL; p = p->sig) {
    if (!visto[p->v]) tam += contar(p->v);
  }
  return tam;
}
int main() {
  int n, m, mejor = 0, cuenta = 0;
  scanf("%d %d", &n, &m);
  for (int i = 0; i < m; i++) {
    int a, b;
    scanf("%d %d", &a, &b);
    agregar(a, b);
    agregar(b, a);
  }
  for (int i = 1; i <= n; i++) {
    if (!visto[i]) {
      int t = contar(i);
      cuenta++;
      if (t > mejor) mejor = t;
    }
  }
  printf("%d %d\n", cuenta, mejor);
  return 0;
}
"#,
    r#"#include <stdlib.h>
#include <stdio.h>
typedef struct cell { struct cell *next; long to; } cell;
long seen[2000];
cell *g[2000];
long junk(long q) { while (q > 3) q = q / 2 - 1; return q; }
long size(long s)
{
  seen[s] = 1;
  long r = 1;
  cell *it = g[s];
  while (it != NULL) { if (!seen[it->to]) { r = r + size(it->to); } it = it->next; }
  return r;
}
void link(long x, long y)
{ cell *c = malloc(sizeof(cell)); c->next = g[x]; c->to = y; g[x] = c; }
int main()
{
  long N, M, total = 0, best = 0; long unused = 7;
  scanf("%ld %ld", &N, &M);
  long k = 0;
  while (k < M) { long x, y; scanf("%ld %ld", &x, &y); link(y, x); link(x, y); k++; }
  if (0) { printf("debug"); }
  long j = 1;
  while (j <= N) { if (!seen[j]) { total++; long z = size(j); if (z > best) { best = z; } } j++; }
  printf("%ld %ld\n", total, best);
  return 0;
}
"#,
    r#"#include <stdio.h>
int p[1000], s[1000];
int find(int x){ return p[x]==x ? x : (p[x]=find(p[x])); }
int main(){ int n,m; scanf("%d %d",&n,&m);
 for(int i=1;i<=n;i++){p[i]=i;s[i]=1;}
 int c=n,b=1;
 while(m--){ int x,y; scanf("%d %d",&x,&y); x=find(x); y=find(y); if(x==y) continue; p[x]=y; s[y]+=s[x]; c--; if(s[y]>b)b=s[y]; }
 printf("%d %d\n",c,b); return 0; }
"#,
    r#"#include <stdio.h>
#include <stdbool.h>
#define MAX 1000
bool mat[MAX][MAX], vis[MAX];
int main(void){ int n,m,a,b,cola[MAX],comp=0,mx=0; scanf("%d%d",&n,&m);
 for(int i=0;i<m;i++){ scanf("%d%d",&a,&b); mat[a][b]=mat[b][a]=true; }
 for(int i=1;i<=n;i++){ if(vis[i]) continue; int h=0,t=0; cola[t++]=i; vis[i]=true;
  while(h<t){ int u=cola[h++]; for(int j=1;j<=n;j++) if(mat[u][j]&&!vis[j]){vis[j]=true;cola[t++]=j;} }
  comp++; mx = t>mx?t:mx; }
 printf("%d %d\n",comp,mx); }
"#,
    r#"#include <stdio.h>
int main(){ int n,m; int col[1001],cnt[1001]={0}; scanf("%d",&n); scanf("%d",&m);
 for(int i=0;i<=n;++i) col[i]=i;
 for(int e=0;e<m;++e){ int u,v; scanf("%d",&u); scanf("%d",&v); int old=col[u],nw=col[v];
  for(int i=1;i<=n;++i){ if(col[i]==old){ col[i]=nw; } } }
 int k=0,big=0; for(int i=1;i<=n;++i){ if(cnt[col[i]]++==0) ++k; if(cnt[col[i]]>big) big=cnt[col[i]]; }
 printf("%d %d\n",k,big); return 0; }
"#,
];

#[test]
fn a_short_copy_stands_out_under_every_disguise_at_once() {
    for (path, programs) in [("main.py", PYTHON), ("main.c", C)] {
        let standing = |members: &[usize]| {
            let work = |&at: &usize| Work {
                name: at.to_string(),
                past: false,
                files: vec![Source { path: path.into(), text: programs[at].into() }],
                programs: vec![vec![0]],
            };
            let works = members.iter().map(work).collect();
            let class = Class { problems: vec![String::new()], works, ..Class::default() };
            let copies = compare(&class, |_| {});
            Vec::from_iter(copies.standing().map(|pair| format!("{} {}", pair.a, pair.b)))
        };
        assert_eq!(standing(&[0, 1, 2, 3, 4]), ["0 1"], "{path}");
        assert!(standing(&[0, 2, 3, 4]).is_empty(), "{path}");
    }
}
